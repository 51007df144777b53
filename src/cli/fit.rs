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
