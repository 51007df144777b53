//! The options that every command shares, resolved into a dump, fighters and a way to print.

use std::cell::{Cell, OnceCell, RefCell};
use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use crate::diagnostic::{Lang, NoteKind, Notes, Result, say};
use crate::dump::Dump;
use crate::fighter::{Fighter, script_folder};
use crate::table::escape::printable;
use crate::table::{Document, Format};
use crate::units::Facing;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command", next_display_order = 100)]
pub struct Global {
    /// The game's files: the folder that holds fighter/ and param/, or one above it [env: ECB_DUMP]
    #[arg(long, global = true, value_name = "DIR")]
    pub dump: Option<PathBuf>,
    /// Lay a folder of .acm text over the (first) named fighter's scripts
    #[arg(long, global = true, value_name = "DIR")]
    scripts: Option<PathBuf>,
    /// How to print tables
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t)]
    pub format: Format,
    /// The language of headings and notes
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t)]
    pub lang: Lang,
    /// The way the fighter looks [default: right]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub facing: Option<Facing>,
}

pub struct Session<'a> {
    pub global: Global,
    /// Makes the exit code 1.
    pub has_findings: Cell<bool>,
    dump: OnceCell<Result<Dump>>,
    out: RefCell<&'a mut dyn Write>,
    messages: RefCell<&'a mut dyn Write>,
}

impl std::ops::Deref for Session<'_> {
    type Target = Global;

    fn deref(&self) -> &Global {
        &self.global
    }
}

impl<'a> Session<'a> {
    pub fn new(mut global: Global, out: &'a mut dyn Write, messages: &'a mut dyn Write) -> Self {
        global.dump =
            global.dump.or_else(|| std::env::var_os("ECB_DUMP").filter(|path| !path.is_empty()).map(PathBuf::from));
        Self {
            global,
            has_findings: Cell::new(false),
            dump: OnceCell::new(),
            out: RefCell::new(out),
            messages: RefCell::new(messages),
        }
    }

    /// A line on stderr. If that is closed there is nobody to tell.
    pub fn tell(&self, line: &str) {
        let _ = writeln!(self.messages.borrow_mut(), "{}", printable(line));
    }

    pub fn dump(&self) -> Result<&Dump> {
        let open = || match &self.global.dump {
            Some(folder) => Dump::open(folder),
            None => {
                self.tell(say!(
                    "note: using the built-in sample (brick and reed); give --dump DIR or set ECB_DUMP for the game's files",
                    "補足: 内蔵サンプル (brick と reed) を使います。ゲームのファイルは --dump か ECB_DUMP で指定してください"
                ).get(self.lang));
                Ok(Dump::sample())
            }
        };
        self.dump.get_or_init(open).as_ref().map_err(Clone::clone)
    }

    /// The fighter that a command is about, with any script text laid over it.
    pub fn fighter(&self, name: &str) -> Result<Fighter> {
        let fighter = self.other_fighter(name)?;
        Ok(match &self.scripts {
            Some(folder) => fighter.with_text(script_folder(folder)?),
            None => fighter,
        })
    }

    pub fn other_fighter(&self, name: &str) -> Result<Fighter> {
        self.dump()?.fighter(name)
    }

    /// The named fighters, or with no names all of the dump's.
    pub fn fighters(&self, names: &[String]) -> Result<Vec<Fighter>> {
        if names.is_empty() {
            if self.scripts.is_some() {
                return Err(
                    crate::Error::request("--scripts needs a fighter to lay the scripts over").hint("name the fighter")
                );
            }
            let dump = self.dump()?;
            return Ok(dump.fighter_names().iter().map(|name| dump.fighter_in(name)).collect());
        }
        names
            .iter()
            .enumerate()
            .map(|(index, name)| if index == 0 { self.fighter(name) } else { self.other_fighter(name) })
            .collect()
    }

    /// Warnings go to stderr, and so does every note that the format has room for only as a code.
    pub fn warn(&self, notes: &Notes, has_sentences: bool) {
        let on_one_screen = std::io::stdout().is_terminal() && std::io::stderr().is_terminal();
        for note in notes.digest() {
            if !has_sentences || matches!(note.kind, NoteKind::Missing | NoteKind::Warning) && !on_one_screen {
                self.tell(&note.line(self.lang));
            }
        }
    }

    pub fn print(&self, document: Document) -> Result<()> {
        self.warn(&document.notes, !(self.format == Format::Csv || self.format == Format::Json && document.bare));
        document.write(*self.out.borrow_mut(), self.format, self.lang)
    }

    pub fn print_text(&self, text: &[u8]) -> Result<()> {
        Ok(self.out.borrow_mut().write_all(text)?)
    }

    pub fn finish(&self) -> Result<()> {
        Ok(self.out.borrow_mut().flush()?)
    }
}
