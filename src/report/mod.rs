//! Pages for a browser: the site, and the single pages that `-o FILE.html` writes.

pub mod axes;
mod fighter;
mod folder;
pub mod page;
mod scene_data;
mod shell;
mod site;

pub use folder::Folder;
pub use shell::Shell;
pub use site::Site;
