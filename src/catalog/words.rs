//! Column headings and the fixed words in cells, by key, in both languages.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::diagnostic::{Lang, Phrase};

static WORDS: LazyLock<HashMap<&str, [&str; 2]>> =
    LazyLock::new(|| super::rows(include_str!("../../data/words.csv")).map(|[key, en, ja]| (key, [en, ja])).collect());

/// The word for a key. An empty English column means the key itself.
pub fn word(key: &str, lang: Lang) -> &str {
    debug_assert!(WORDS.contains_key(key), "data/words.csv lacks `{key}`");
    WORDS.get(key).map(|words| words[usize::from(lang == Lang::Ja)]).filter(|word| !word.is_empty()).unwrap_or(key)
}

pub fn phrase(key: &str) -> Phrase {
    super::phrase(word(key, Lang::En), word(key, Lang::Ja))
}
