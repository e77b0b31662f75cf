//! Records that people type, in which most fields may be left out.

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a record whose optional fields may be left out, and are left out when it is written.
macro_rules! sparse {
    ($(#[$meta:meta])* $name:ident {
        $($(#[$needed_meta:meta])* $needed:ident: $needed_type:ty,)*
        ;
        $($(#[$field_meta:meta])* $field:ident: $field_type:ty,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$needed_meta])* pub $needed: $needed_type,)*
            $(
                $(#[$field_meta])*
                #[serde(default, skip_serializing_if = "crate::basics::is_default")]
                pub $field: $field_type,
            )*
        }

        impl $name {
            /// One with every optional field at its default.
            pub fn new($($needed: $needed_type),*) -> Self {
                Self { $($needed,)* $($field: Default::default(),)* }
            }
        }
    };
}
pub(crate) use sparse;
