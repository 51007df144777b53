//! Commands as text that FITX, and our own reader, take back.

use crate::catalog::moves;
use crate::format::acmd::{CALL, Command, ELSE, JUMP, LOOP, LOOP_END, Script};

pub(super) const VARIABLE_TYPES: [&str; 3] = ["Float", "Int", "Flag"];
#[rustfmt::skip]
pub(super) const STORES: [&str; 16] = [
    "LA", "RA", "fighter_param_common", "fighter_param", "unk4", "SpecialN", "SpecialS", "SpecialHi", "SpecialLw",
    "fighter_param_equipment_ability", "unk10", "unk11", "unk12", "unk13", "STrans", "STransGroup",
];

/// `RA-Flag[13]` for 0x2100000D.
pub fn variable_name(word: u32) -> String {
    let named = |kind| format!("{}-{kind}[{}]", STORES[(word >> 24 & 15) as usize], word & 0xFF_FFFF);
    VARIABLE_TYPES.get((word >> 28) as usize).map_or_else(|| moves::hex(word), named)
}

/// Variables and large integers are hex, which every version of the other tools reads.
pub fn argument_text(word: u32, kind: u8) -> String {
    match kind {
        b'f' if f32::from_bits(word).is_finite() => f32::from_bits(word).to_string(),
        b'i' if (word as i32).unsigned_abs() < 0x10000 => (word as i32).to_string(),
        _ => moves::hex(word),
    }
}

pub fn command_text(command: &Command) -> String {
    let typed = command.arguments.iter().zip(command.info.types.bytes()).zip(command.info.labels());
    let arguments: Vec<_> =
        typed.map(|((word, kind), label)| format!("{label}={}", argument_text(*word, kind))).collect();
    format!("{}({})", command.info.name(), arguments.join(", "))
}

/// A script's lines, with braces round its branches and loops, and comments that name variables and called scripts.
pub fn listing(script: &Script) -> Vec<String> {
    let indent = |depth: usize| "    ".repeat(depth.min(16));
    let is_else_before = |word: usize| {
        let found = script.commands.binary_search_by_key(&word, Command::end);
        found.is_ok_and(|index| script.commands[index].info.hash == ELSE)
    };
    let mut lines = Vec::new();
    // The word at which each open block ends; a loop's is not known until its last command.
    let mut ends: Vec<usize> = Vec::new();
    for command in &script.commands {
        while ends.pop_if(|end| *end <= command.word).is_some() {
            lines.push(indent(ends.len()) + "}");
        }
        let mut line = indent(ends.len()) + &command_text(command);
        match (command.info.hash, command.target()) {
            (LOOP, _) => ends.push(usize::MAX),
            (LOOP_END, _) => {
                ends.iter_mut().rev().take(16).filter(|end| **end == usize::MAX).take(1).for_each(|end| *end = 0)
            }
            (_, Some(target)) => ends.push(if is_else_before(target) { target - 2 } else { target }),
            (CALL | JUMP, _) => line.extend(moves::known_name(command.arguments[0]).map(|name| format!(" // {name}"))),
            _ => line
                .extend(command.info.types.find('v').map(|at| format!(" // {}", variable_name(command.arguments[at])))),
        }
        if command.info.hash == LOOP || command.info.hash != LOOP_END && command.target().is_some() {
            line.push('{');
        }
        lines.push(line);
    }
    lines.extend((0..ends.len()).rev().map(|depth| indent(depth) + "}"));
    lines
}
