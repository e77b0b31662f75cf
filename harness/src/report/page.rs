//! The frame of every page. Maud escapes all that it is given, and control characters are spelled out here.

use dune_core::support::text::plain_page;
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A page that needs no other file. A later run knows it by its `generator`, and may replace it.
pub fn alone(generator: &str, title: &str, style: &str, body: &Markup) -> String {
    let policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
    framed(generator, policy, title, &html! { style { (PreEscaped(style)) } }, body)
}

pub fn framed(generator: &str, policy: &str, title: &str, style: &Markup, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content=(generator);
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                title { (title) }
                (style)
            }
            body { (body) }
        }
    };
    plain_page(&page.into_string())
}
