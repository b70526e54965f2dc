//! Names that an older pack was using before the kernel, or another pack, added them.
//!
//! The older pack keeps its name. The newer thing gets an *alias*, such as `icon_v2`, and the newer files are read as
//! if they said that. So both work, and neither acts on the other.

use crate::fault::{Fault, Origin, Source};
use crate::lua::scanner::tokens;
use crate::packs::{Bundle, Interface};

/// What may stand before a name in a string that the kernel reads: `"start of turn"`, `"once per turn"`.
const LEADS: [&str; 7] = ["start of ", "end of ", "action:", "id:", "this ", "next ", "own next "];

/// A name that a pack declares, and where.
pub(super) struct Declared {
    pub name: String,
    pub pack: String,
    pub origin: Origin,
}

#[derive(Clone)]
struct Clash {
    name: String,
    /// The pack that added the name, and in which version of the script interface.
    adder: String,
    since: i64,
    /// The older pack that has it too.
    keeper: String,
    origin: Origin,
}

#[derive(Clone, Default)]
pub(crate) struct Aliases(Vec<Clash>);

/// Each name that the kernel or a pack has added, with who did and when.
fn additions(bundle: &Bundle) -> Vec<(String, String, i64)> {
    let kernel = Interface::of_kernel();
    let all = [("kernel", &kernel)].into_iter().chain(bundle.packs().map(|pack| (pack.name(), &pack.interface)));
    all.flat_map(|(adder, own)| own.added.iter().map(|(name, since)| (name.clone(), adder.into(), *since))).collect()
}

/// The version of the script interface since which a pack has had a name.
fn age_of(name: &str, pack: &str, bundle: &Bundle) -> i64 {
    let mut listed = bundle.packs().filter(|own| own.name() == pack).flat_map(|own| &own.interface.added);
    listed.find(|(own, _)| is_same(own, name)).map_or(bundle.interface_of(pack), |(_, since)| *since)
}

/// An option `long-game` is the field `long_game`, so the two spellings are one name.
fn is_same(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.replace('-', "_") == b.replace('-', "_")
}

impl Clash {
    fn alias(&self, spelling: &str) -> String {
        format!("{spelling}{}v{}", if spelling.contains('-') { '-' } else { '_' }, self.since)
    }

    /// Whether a pack means the newer thing by this name. One that builds on the keeper means the keeper's.
    fn is_newer_in(&self, pack: &str, bundle: &Bundle) -> bool {
        let knows_it = bundle.interface_of(pack) >= self.since && !bundle.reach_of(pack).contains(&&*self.keeper);
        pack == self.adder || knows_it
    }
}

impl Aliases {
    /// The clashes between what packs declare and what has been added since they were written.
    pub(super) fn needed(bundle: &Bundle, declared: &[Declared]) -> Aliases {
        let mut clashes: Vec<Clash> = Vec::new();
        for (name, adder, since) in additions(bundle) {
            let is_keeper = |own: &&Declared| {
                is_same(&own.name, &name) && own.pack != "kernel" && age_of(&name, &own.pack, bundle) < since
            };
            for Declared { pack, origin, .. } in declared.iter().filter(is_keeper) {
                if !clashes.iter().any(|known| known.name == name && known.keeper == *pack) {
                    let (name, adder, keeper) = (name.clone(), adder.clone(), pack.clone());
                    clashes.push(Clash { name, adder, since, keeper, origin: origin.clone() });
                }
            }
        }
        Aliases(clashes)
    }

    /// A first guess, before any script has run. One whose kind has the name of a newer global might not get as far
    /// as declaring it, so every mention of such a name counts.
    pub(super) fn guessed(bundle: &Bundle) -> Aliases {
        let scripts = bundle.packs().flat_map(|pack| pack.scripts.values().map(|source| (pack.name(), source)));
        let of_scenarios = bundle.scenarios.iter().filter_map(|own| Some((own.home(), own.script.as_ref()?)));
        let (added, mut mentions) = (Interface::of_kernel().added, Vec::new());
        for (pack, source) in scripts.chain(of_scenarios) {
            for (name, _) in added.iter().filter(|(name, since)| age_of(name, pack, bundle) < *since) {
                let text = source.text();
                if text.contains(name) && tokens(text.as_bytes()).any(|(_, token)| token == name.as_bytes()) {
                    mentions.push(Declared { name: name.clone(), pack: pack.into(), origin: Origin::line(source, 1) });
                }
            }
        }
        Aliases::needed(bundle, &mentions)
    }

    /// Whether the same files would be read the same way by both.
    pub(super) fn agrees_with(&self, other: &Aliases) -> bool {
        let same = |(a, b): (&Clash, &Clash)| a.name == b.name && a.keeper == b.keeper;
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(same)
    }

    /// What a word of a pack is read as, if not as itself.
    pub(super) fn of(&self, word: &str, pack: &str, bundle: &Bundle) -> Option<String> {
        let mut clashes = self.0.iter().filter(|clash| is_same(&clash.name, word)).peekable();
        let alias = clashes.peek()?.alias(word);
        clashes.all(|clash| clash.is_newer_in(pack, bundle)).then_some(alias)
    }

    /// The kernel's own names that have aliases, each with its alias.
    pub(super) fn of_kernel(&self) -> Vec<(String, String)> {
        let own = self.0.iter().filter(|clash| clash.adder == "kernel");
        let mut pairs: Vec<_> = own.map(|clash| (clash.name.clone(), clash.alias(&clash.name))).collect();
        pairs.dedup();
        pairs
    }

    /// The inside of a string, with an alias in it, if it is a name or a phrase that the kernel reads.
    fn in_string(&self, text: &str, pack: &str, bundle: &Bundle) -> Option<String> {
        let name = text.trim_end_matches(['?', '[', ']']);
        let after_lead = LEADS.iter().find_map(|lead| name.strip_prefix(lead));
        let word = after_lead.or(name.split_once(" per ").map(|(_, phase)| phase)).unwrap_or(name);
        Some(format!("{}{}{}", &name[..name.len() - word.len()], self.of(word, pack, bundle)?, &text[name.len()..]))
    }

    /// A script of a pack, as it is to be read. No line moves.
    pub(super) fn applied(&self, source: &Source, pack: &str, bundle: &Bundle) -> Source {
        if self.0.is_empty() {
            return source.clone();
        }
        let (text, mut out, mut copied) = (source.text(), String::new(), 0);
        let mut names_a_file = false;
        for (at, token) in tokens(text.as_bytes()) {
            let is_file = names_a_file;
            names_a_file = token == b"require" || (is_file && token == b"(");
            if is_file {
                continue;
            }
            let is_quoted = token.len() >= 2 && matches!(token[0], b'"' | b'\'');
            let inside = if is_quoted { at + 1..at + token.len() - 1 } else { at..at + token.len() };
            if let Some(alias) = text.get(inside.clone()).and_then(|word| self.in_string(word, pack, bundle)) {
                out += &text[copied..inside.start];
                out += &alias;
                copied = inside.end;
            }
        }
        Source::new(source.path(), &(out + &text[copied..]))
    }

    /// What the authors of the older packs should know.
    pub(super) fn notices(&self, bundle: &Bundle) -> Vec<Fault> {
        let notice = |clash: &Clash| {
            let Clash { name, adder, since, .. } = clash;
            let adder = if adder == "kernel" { "the kernel".into() } else { format!("the pack `{adder}`") };
            clash.origin.of_key(name).fault(format!(
                "{adder} has the name `{name}` too, from version {since} of the script interface. This pack is older, \
                 so its own stands, and the newer one goes by `{}`; rename yours before you write `interface = {since}`",
                clash.alias(name)
            ))
        };
        self.0.iter().filter(|clash| bundle.interface_of(&clash.keeper) < clash.since).map(notice).collect()
    }
}
