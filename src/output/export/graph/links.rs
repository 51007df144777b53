//! The lines between states. They keep to the gaps of the grid, so that none passes under a box.
//!
//! Lengths are pixels, and y runs down.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::layout::Slot;
use crate::base::order::Order;
use crate::base::units::Vec2;

/// The room between columns, and between rows.
const COLUMN_GAP: f32 = 84.0;
const ROW_GAP: f32 = 30.0;
/// The length of an arrowhead.
const HEAD: f32 = 8.0;

const LEFT: Vec2 = Vec2::new(-1.0, 0.0);
const RIGHT: Vec2 = Vec2::new(1.0, 0.0);
const UP: Vec2 = Vec2::new(0.0, -1.0);
const DOWN: Vec2 = Vec2::new(0.0, 1.0);

/// Boxes of one size, one for each state.
pub struct Grid {
    pub slots: Vec<Slot>,
    pub box_size: Vec2,
}

/// A transition from one state to another.
#[derive(Clone, Copy)]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
}

/// Two states, the left or upper one first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub first: usize,
    pub second: usize,
}

/// All the arrows between two states, as one line.
pub struct Link {
    pub ends: Pair,
    /// SVG path data, for the line and for its arrowheads.
    pub line: String,
    pub heads: String,
    /// Their places in the list given.
    pub arrows: Vec<usize>,
}

impl Grid {
    /// The top left of a state's box.
    pub fn corner(&self, state: usize) -> Vec2 {
        let Slot { column, row } = self.slots[state];
        Vec2::new(column as f32 * (self.box_size.x + COLUMN_GAP), row as f32 * (self.box_size.y + ROW_GAP))
    }

    /// With room for the lines that go round the last column and row.
    pub fn extent(&self) -> Vec2 {
        let farthest = (0..self.slots.len()).fold(Vec2::zeros(), |farthest, state| farthest.sup(&self.corner(state)));
        farthest + self.box_size + Vec2::new(COLUMN_GAP, ROW_GAP) * 0.7
    }

    pub fn links(&self, arrows: &[Arrow]) -> Vec<Link> {
        let mut pairs = BTreeMap::<_, Vec<_>>::new();
        for (place, arrow) in arrows.iter().enumerate() {
            pairs.entry(self.pair(*arrow)).or_default().push(place);
        }
        let mut router = Router::new(self, pairs.keys().copied());
        let mut links = Vec::new();
        for (ends, places) in pairs {
            let route = router.route(ends);
            let is_target = |state| places.iter().any(|place| arrows[*place].to == state);
            let mut heads = String::new();
            if is_target(ends.first) && ends.first != ends.second {
                heads += &route.at_first.head();
            }
            if is_target(ends.second) {
                heads += &route.at_second.head();
            }
            links.push(Link { ends, line: route.line, heads, arrows: places });
        }
        links
    }

    fn pair(&self, Arrow { from, to }: Arrow) -> Pair {
        if self.slots[from] <= self.slots[to] {
            Pair { first: from, second: to }
        } else {
            Pair { first: to, second: from }
        }
    }

    fn is_in_one_column(&self, pair: Pair) -> bool {
        self.slots[pair.first].column == self.slots[pair.second].column
    }

    /// Whether the second box is directly under the first.
    fn is_stacked(&self, pair: Pair) -> bool {
        self.is_in_one_column(pair) && self.slots[pair.second].row == self.slots[pair.first].row + 1
    }
}

/// Where a line meets a box, and the way into that box.
struct Tip {
    at: Vec2,
    toward: Vec2,
}

impl Tip {
    fn head(&self) -> String {
        const HALF_WIDTH: f32 = 0.45;
        let across = self.toward.yx() * HALF_WIDTH;
        let one = self.at - (self.toward + across) * HEAD;
        let other = self.at - (self.toward - across) * HEAD;
        format!("M{}L{}L{}Z", point(self.at), point(one), point(other))
    }
}

struct Route {
    line: String,
    at_first: Tip,
    at_second: Tip,
}

fn point(at: Vec2) -> String {
    format!("{:.1} {:.1}", at.x, at.y)
}

/// A curve that leaves `from` and reaches `to` level, and is pulled toward the upright line at `x`.
fn curve(from: Vec2, to: Vec2, x: f32) -> String {
    format!("C{} {} {}", point(Vec2::new(x, from.y)), point(Vec2::new(x, to.y)), point(to))
}

/// An S from one point to another.
fn bend(from: Vec2, to: Vec2) -> String {
    curve(from, to, from.x.midpoint(to.x))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Left,
    Right,
}

/// The end of a link at the box of `state`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Port {
    state: usize,
    other: usize,
}

struct Router<'a> {
    grid: &'a Grid,
    /// For each row, the columns that have a box.
    rows: HashMap<usize, BTreeSet<usize>>,
    /// The height at which each link meets a side of its box.
    ports: HashMap<Port, f32>,
    /// How many lines have been laid in the gap under each row.
    laid: HashMap<usize, usize>,
}

impl<'a> Router<'a> {
    fn new(grid: &'a Grid, pairs: impl Iterator<Item = Pair>) -> Self {
        let mut sides = HashMap::<_, Vec<_>>::new();
        for pair in pairs.filter(|pair| pair.first != pair.second && !grid.is_stacked(*pair)) {
            let second_side = if grid.is_in_one_column(pair) { Side::Right } else { Side::Left };
            sides.entry((pair.first, Side::Right)).or_default().push(pair.second);
            sides.entry((pair.second, second_side)).or_default().push(pair.first);
        }
        // The links of one side are spread over it in the order of their other ends, so that few cross.
        let mut ports = HashMap::new();
        for ((state, _), mut others) in sides {
            others.order_by_key(|other| (grid.slots[*other].row, grid.slots[*other].column));
            let spacing = grid.box_size.y / (others.len() + 1) as f32;
            for (place, other) in others.into_iter().enumerate() {
                ports.insert(Port { state, other }, grid.corner(state).y + spacing * (place + 1) as f32);
            }
        }
        let mut rows = HashMap::<_, BTreeSet<_>>::new();
        for slot in &grid.slots {
            rows.entry(slot.row).or_default().insert(slot.column);
        }
        Self { grid, rows, ports, laid: HashMap::new() }
    }

    fn route(&mut self, pair: Pair) -> Route {
        if pair.first == pair.second {
            self.back_to_itself(pair.first)
        } else if self.grid.is_stacked(pair) {
            self.straight_down(pair)
        } else if self.grid.is_in_one_column(pair) {
            self.round_the_right(pair)
        } else {
            self.across(pair)
        }
    }

    /// A small loop on top of the box.
    fn back_to_itself(&self, state: usize) -> Route {
        const WIDTH: f32 = 24.0;
        let start = self.grid.corner(state) + RIGHT * (self.grid.box_size.x - 44.0);
        Route {
            line: format!("M{}v-8c0 -14 {WIDTH} -14 {WIDTH} 0", point(start)),
            at_first: Tip { at: start, toward: DOWN },
            at_second: Tip { at: start + RIGHT * WIDTH, toward: DOWN },
        }
    }

    fn straight_down(&self, pair: Pair) -> Route {
        let size = self.grid.box_size;
        let start = self.grid.corner(pair.first) + Vec2::new(size.x / 2.0, size.y);
        let end = Vec2::new(start.x, self.grid.corner(pair.second).y);
        Route {
            line: format!("M{}V{:.1}", point(start), end.y),
            at_first: Tip { at: start, toward: UP },
            at_second: Tip { at: end, toward: DOWN },
        }
    }

    fn port(&self, state: usize, other: usize, side: Side) -> Vec2 {
        let left = self.grid.corner(state).x;
        let x = if side == Side::Right { left + self.grid.box_size.x } else { left };
        Vec2::new(x, self.ports[&Port { state, other }])
    }

    /// The more rows it spans, the wider it swings.
    fn round_the_right(&self, Pair { first, second }: Pair) -> Route {
        let start = self.port(first, second, Side::Right);
        let end = self.port(second, first, Side::Right);
        let rows = self.grid.slots[second].row - self.grid.slots[first].row;
        let swing = (24.0 + 8.0 * rows as f32).min(COLUMN_GAP - 10.0);
        Route {
            line: format!("M{}h{HEAD}{}H{:.1}", point(start), curve(start, end + RIGHT * HEAD, start.x + swing), end.x),
            at_first: Tip { at: start, toward: LEFT },
            at_second: Tip { at: end, toward: LEFT },
        }
    }

    fn across(&mut self, Pair { first, second }: Pair) -> Route {
        let start = self.port(first, second, Side::Right);
        let end = self.port(second, first, Side::Left);
        let from = self.grid.slots[first];
        let to = self.grid.slots[second];
        let mut line = format!("M{}h{HEAD}", point(start));
        let mut pen = start + RIGHT * HEAD;
        if to.column > from.column + 1 {
            let is_free = |row| self.rows[&row].range(from.column + 1..to.column).next().is_none();
            let height = if is_free(from.row) {
                start.y
            } else if is_free(to.row) {
                end.y
            } else {
                self.lane_under(if to.row > from.row { to.row - 1 } else { to.row })
            };
            line += &bend(pen, Vec2::new(start.x + COLUMN_GAP, height));
            pen = Vec2::new(end.x - COLUMN_GAP, height);
            line += &format!("H{:.1}", pen.x);
        }
        line += &format!("{}h{HEAD}", bend(pen, end + LEFT * HEAD));
        Route { line, at_first: Tip { at: start, toward: LEFT }, at_second: Tip { at: end, toward: RIGHT } }
    }

    /// Lines that share a gap take turns among a few heights in it.
    fn lane_under(&mut self, row: usize) -> f32 {
        const OFFSETS: [f32; 5] = [0.0, -5.0, 5.0, -10.0, 10.0];
        let laid = self.laid.entry(row).or_insert(0);
        let offset = OFFSETS[*laid % OFFSETS.len()];
        *laid += 1;
        (row + 1) as f32 * (self.grid.box_size.y + ROW_GAP) - ROW_GAP / 2.0 + offset
    }
}
