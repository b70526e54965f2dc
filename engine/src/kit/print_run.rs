//! A pack's cards as they are to be printed.

use crate::fault::Result;
use crate::model::{Data, State};
use crate::packs::{Item, Pack, Toml};
use crate::play::{Rules, World, setup};
use crate::rules::{Def, Spec};
use crate::view::{Card, card};

/// The most copies of a card that any one scenario of some packs puts in its piles.
fn most_listed(id: &str, scenarios: &[Toml]) -> Option<i64> {
    let is_it = |word: &str| word.trim().eq_ignore_ascii_case(id);
    let in_pile = |(_, cards): &(String, Toml)| match &cards.item {
        Item::List(ids) => ids.iter().filter(|own| own.text().is_ok_and(is_it)).count() as i64,
        Item::Table(counts) => counts.iter().filter(|(own, _)| is_it(own)).filter_map(|(_, n)| n.data().as_int()).sum(),
        Item::Plain(_) => 0,
    };
    let totals = scenarios.iter().map(|root| root.entries_of("piles").unwrap_or_default().iter().map(in_pile).sum());
    totals.max().filter(|&most| most > 0)
}

impl Rules {
    /// A new copy's card, with the rows of its `facts`. Where those need a game under way, it has its plain fields.
    fn fresh_card(&self, def: &Def, table: &State) -> Card {
        let vm = self.vm();
        let printed = card::printed(World { book: &vm.book, state: table }, None, def);
        let made = vm.amend(table.clone(), || {
            let id = setup::specimen(vm, def)?;
            vm.pure(|| card::of_entity(vm, id))
        });
        match made {
            Ok((Card { facts, has_own_facts, ink, .. }, _)) => Card { facts, has_own_facts, ink, ..printed },
            Err(_) => printed,
        }
    }

    /// The cards that some packs define or change, each with its number of copies: its `copies`, or else the most that
    /// a scenario of theirs lists, or else 1. Tokens, which have no text and lie in no deck, are left out.
    #[doc(hidden)]
    pub fn print_run(&self, packs: &[&str]) -> Result<Vec<(Card, usize)>> {
        let (book, table) = (self.book(), setup::bare_table(self.vm())?);
        let own = self.bundle().packs().filter(|pack| packs.contains(&pack.name())).flat_map(Pack::scenarios);
        let scenarios = own.map(|scenario| Toml::parse(scenario.files().0)).collect::<Result<Vec<_>, _>>()?;
        let is_theirs =
            |spec: &&Spec| spec.is_content && spec.history.iter().any(|change| packs.contains(&&*change.pack));
        let mut cards = Vec::new();
        for def in book.specs.iter().filter(is_theirs).filter_map(|spec| book.find_def(&spec.id)) {
            let data = |field| def.data(field);
            let listed = most_listed(&def.id, &scenarios);
            let copies = data(&book.names.copies).as_int().filter(|&copies| copies > 0 || listed.is_none()).or(listed);
            let is_bare = *data(&book.names.text) == Data::Nil && *data(&book.names.deck) == Data::Nil;
            let is_token = is_bare && data(&book.names.symbol).is_true() && def.anonymous;
            if book.is_component(def) && copies.map_or(!is_token, |copies| copies > 0) {
                cards.push((self.fresh_card(def, &table), copies.unwrap_or(1) as usize));
            }
        }
        Ok(cards)
    }
}
