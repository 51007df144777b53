//! Pages for a browser: the site, and the single pages that `-o FILE.html` writes.

pub mod axes;
pub mod page;
