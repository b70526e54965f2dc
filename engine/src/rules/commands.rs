//! The words that front ends keep for their commands.

/// The commands of this release. No option's id starts with one, unless the game has a pack that is older than the
/// command; [`Game::takes_word`](crate::Game::takes_word) tells.
pub const COMMAND_WORDS: &[&str] = &[
    "adjacent", "auto", "break", "continue", "diff", "disable", "doc", "effects", "enable", "exit", "expect", "force",
    "give", "go", "help", "hint", "history", "hooks", "load", "log", "los", "lua", "map", "mark", "odds", "options",
    "path", "piles", "place", "proves", "queue", "quit", "record", "redo", "reload", "remove", "replay", "reseed",
    "rewind", "save", "scenario", "sees", "set", "show", "snapshot", "spawn", "stack", "status", "step", "trace",
    "undo", "view", "watch", "why", "whynot",
];

/// Those that came after version 1 of the script interface, each with its version.
const ADDED: [(&str, i64); 1] = [("view", 2)];

/// Whether a word was a command in some version of the script interface.
pub(crate) fn is_command(word: &str, interface: i64) -> bool {
    COMMAND_WORDS.contains(&word) && !ADDED.iter().any(|&(added, since)| added == word && since > interface)
}
