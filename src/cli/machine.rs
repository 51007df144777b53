//! Not built yet.

use super::session::Session;
use crate::diagnostic::Result;

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, _: &Session) -> Result<()> {
        Err(crate::Error::request("not built yet"))
    }
}

pub fn inspect(_: &Session, _: &std::path::Path, _: &[u8], _: &super::picture::PictureArgs) -> Result<()> {
    Err(crate::Error::request("not built yet"))
}
