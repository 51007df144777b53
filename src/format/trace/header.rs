//! Finding a trace's header under whatever title it has, and what its columns hold.

use super::number;
use crate::base::diagnostic::{Error, Result, fold, suggestion};
use crate::base::order::Order;

/// Lines with text in them that are searched for the header.
const SEARCHED: usize = 100;
/// Fields of a line that are looked at.
const COLUMNS: usize = 1000;
const DELIMITERS: [u8; 4] = *b"\t;|,";
const FRAME: [&str; 7] = ["frame", "frames", "f", "t", "frameno", "framenumber", "フレーム"];
/// Columns that tell the fighters apart. A number is surer than a name, since in a mirror match both have one name.
const NUMBER: [&str; 3] = ["index", "player", "port"];
const NAME: [&str; 4] = ["name", "fighter", "名前", "ファイター"];
/// Words of a heading that say nothing of whose position it is.
const POSITION: [&str; 3] = ["pos", "position", "座標"];
/// Words that make a column something other than a position.
const MOTION: [&str; 9] = ["d", "v", "delta", "speed", "vel", "velocity", "push", "stick", "速度"];

/// The columns of one fighter's position.
pub struct Place {
    pub label: String,
    pub x: usize,
    pub y: Option<usize>,
}

pub enum Layout {
    /// A row for each frame.
    Wide([Place; 2]),
    /// A row for each fighter on each frame.
    Long { who: usize, name: usize, place: Place },
}

pub struct Header {
    pub delimiter: u8,
    pub names: Vec<String>,
    pub frame: Option<usize>,
    pub layout: Layout,
    /// Where the rows start.
    pub end: usize,
}

/// A line of the file, with its line end.
#[derive(Clone, Copy, Default)]
struct Line<'a> {
    text: &'a str,
    start: usize,
}

/// A column of positions along one axis.
struct AxisColumn {
    column: usize,
    /// The rest of its heading.
    label: String,
}

fn starts_word(before: char, letter: char) -> bool {
    !before.is_alphanumeric()
        || letter.is_numeric() != before.is_numeric()
        || letter.is_ascii() != before.is_ascii()
        || letter.is_uppercase() && before.is_lowercase()
}

/// The words of a heading, in lower case: `P1 posX` has `p`, `1` and `x`, and `ax` has `a` and `x`.
fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut before = ' ';
    for letter in heading.chars() {
        if letter.is_alphanumeric() {
            if starts_word(before, letter) {
                spaced.push(' ');
            }
            spaced.extend(letter.to_lowercase());
        }
        before = letter;
    }
    let mut words = Vec::new();
    for word in spaced.split_whitespace().filter(|word| !POSITION.contains(word)) {
        match word.as_bytes() {
            [b'a' | b'b', b'x' | b'y'] | [b'x' | b'y', b'a' | b'b'] => words.extend(word.chars().map(String::from)),
            _ => words.push(word.to_owned()),
        }
    }
    words
}

fn along(axis: &str, names: &[String]) -> Vec<AxisColumn> {
    let mut columns = Vec::new();
    for (column, name) in names.iter().enumerate() {
        let mut words = words(name);
        let Some(place) = words.iter().rposition(|word| word == axis) else { continue };
        words.remove(place);
        if !words.iter().any(|word| MOTION.contains(&word.as_str())) {
            columns.push(AxisColumn { column, label: words.join(" ") });
        }
    }
    columns
}

/// The column that has the first of the `wanted` names that any has.
fn column(names: &[String], wanted: &[&str]) -> Option<usize> {
    let folded: Vec<_> = names.iter().map(|name| fold(name)).collect();
    wanted.iter().find_map(|wanted| folded.iter().position(|name| name == wanted))
}

impl Place {
    /// Its y column has the same label. `twins` is how many earlier x columns have that label too.
    fn new(x: &AxisColumn, ys: &[AxisColumn], twins: usize) -> Self {
        let y = ys.iter().filter(|y| y.label == x.label).nth(twins);
        Self { label: x.label.clone(), x: x.column, y: y.map(|y| y.column) }
    }

    fn is_numbered(&self) -> bool {
        matches!(self.label.trim_start_matches(['p', ' ']), "0" | "1" | "2" | "a" | "b")
    }
}

fn layout(names: &[String], frame: Option<usize>) -> Option<Layout> {
    let ys = along("y", names);
    let mut places = match &along("x", names)[..] {
        [first, second] => {
            let twins = if first.label == second.label { 1 } else { 0 };
            [Place::new(first, &ys, 0), Place::new(second, &ys, twins)]
        }
        [only] => {
            let name = column(names, &NAME);
            let who = column(names, &NUMBER).or(name)?;
            return Some(Layout::Long { who, name: name.unwrap_or(who), place: Place::new(only, &ys, 0) });
        }
        // As in `frame,mario,luigi`.
        [] if names.len() == 3 && ys.is_empty() && frame == Some(0) => {
            [1, 2].map(|x| Place { label: names[x].to_lowercase(), x, y: None })
        }
        _ => return None,
    };
    if places.iter().all(Place::is_numbered) {
        places.order_by(|a, b| a.label.cmp(&b.label));
    }
    Some(Layout::Wide(places))
}

impl Line<'_> {
    /// Without the empty ones at the end.
    fn fields(self, delimiter: u8) -> Vec<String> {
        let reader =
            csv::ReaderBuilder::new().has_headers(false).delimiter(delimiter).from_reader(self.text.as_bytes());
        let record = reader.into_records().flatten().next().unwrap_or_default();
        let mut fields: Vec<_> = record.iter().take(COLUMNS).map(|field| field.trim().to_owned()).collect();
        while fields.last().is_some_and(String::is_empty) {
            fields.pop();
        }
        fields
    }

    /// Those that it has. Any other would leave it one field, which is neither a header nor a row.
    fn delimiters(self) -> impl Iterator<Item = u8> {
        DELIMITERS.into_iter().filter(move |delimiter| self.text.as_bytes().contains(delimiter))
    }

    /// Under some delimiter it has two or more numbers, which make up half of its fields.
    fn is_data(self) -> bool {
        self.delimiters().any(|delimiter| {
            let fields = self.fields(delimiter);
            let numbers = fields.iter().map(String::as_str).filter_map(number).count();
            numbers >= 2 && 2 * numbers >= fields.len()
        })
    }

    fn header(self) -> Option<Header> {
        self.delimiters().find_map(|delimiter| {
            let names = self.fields(delimiter);
            let frame = column(&names, &FRAME);
            let layout = layout(&names, frame)?;
            Some(Header { delimiter, names, frame, layout, end: self.start + self.text.len() })
        })
    }
}

impl Header {
    /// Refuses what would otherwise be misread in silence.
    fn check(&self) -> Result<()> {
        let is_typo = |name: &&String| fold(name).starts_with('f') && suggestion(name, ["frame"]).is_some();
        if self.frame.is_none()
            && let Some(name) = self.names.iter().find(is_typo)
        {
            let cause = format!("there is no column of frames, but one called `{name}`");
            return Err(Error::invalid(cause).hint("did you mean `frame`?"));
        }
        match &self.layout {
            Layout::Wide([a, b]) if a.y.is_some() != b.y.is_some() => {
                let error = Error::invalid("only one of the fighters has a column of y positions");
                Err(error.hint("give both a y column, named like its x column, or neither"))
            }
            _ => Ok(()),
        }
    }
}

/// The first lines that have a letter or digit.
fn searched_lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if line.chars().any(char::is_alphanumeric) {
            lines.push(Line { text: line, start });
        }
        if lines.len() == SEARCHED {
            break;
        }
        start += line.len();
    }
    lines
}

/// The last line above the rows that can be a header, since a title might pass for one too.
pub fn find(text: &str) -> Result<Header> {
    let lines = searched_lines(text);
    let mut found = None;
    for &line in &lines {
        if line.is_data() {
            if found.is_some() {
                break;
            }
        } else if let Some(header) = line.header() {
            found = Some((line, header));
        }
    }
    let Some((line, header)) = found else {
        let above_rows = lines.into_iter().take_while(|line| !line.is_data()).last().unwrap_or_default();
        return Err(not_a_header(above_rows).in_text(text, above_rows.start));
    };
    header.check().map_err(|error| error.in_text(text, line.start))?;
    Ok(header)
}

fn not_a_header(line: Line) -> Error {
    let names = DELIMITERS.into_iter().map(|delimiter| line.fields(delimiter)).max_by_key(Vec::len).unwrap_or_default();
    let cause = match names.len() {
        0 => "there is no header".into(),
        1 => "no header was found with commas, semicolons or tabs between its names".into(),
        _ => format!("the header should name two columns of x positions, but it has {}", along("x", &names).len()),
    };
    Error::invalid(cause).hint("put `frame,x1,x2` or `frame,x1,y1,x2,y2` above the rows")
}
