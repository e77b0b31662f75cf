//! The enums that files and reports spell by name, and the game by number.

/// Declares enums whose variants are numbered from 0 and spelled in kebab case, or as `as` says.
///
/// strum lists the variants and their names. The inherent items spare callers its traits.
macro_rules! named {
    ($(#[$meta:meta])* $visibility:vis enum $kind:ident $variants:tt) => {
        named! { $(#[$meta])* $visibility enum $kind as "kebab-case" $variants }
    };
    ($(#[$meta:meta])* $visibility:vis enum $kind:ident as $case:literal $variants:tt) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[derive(strum::Display, strum::VariantArray, strum::VariantNames)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(rename_all = $case)]
        #[strum(serialize_all = $case)]
        #[repr(u8)]
        #[allow(missing_docs, reason = "a variant is its name")]
        $visibility enum $kind $variants

        #[allow(dead_code, reason = "a private enum may not need all of these")]
        impl $kind {
            /// Every value, in order.
            pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
            /// Every name, in order.
            pub const NAMES: &[&str] = <Self as strum::VariantNames>::VARIANTS;

            /// The name that files and reports use.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// The value with this number.
            pub fn from_number(number: impl TryInto<usize>) -> Option<Self> {
                Self::ALL.get(number.try_into().ok()?).copied()
            }
        }
    };
}
pub(crate) use named;
