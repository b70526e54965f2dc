//! Has the greedy bot play the game in `race/`, and prints its log. `cargo run -- SEED` plays another game.

use std::path::Path;

use rulekeeper_engine::{Bot, Error, Game, Library, Pack, Rules, Setup};

fn main() -> Result<(), Error> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |text| text.parse());
    let seed = seed.map_err(|_| Error::Usage("the seed must be a whole number".into()))?;

    let mut library = Library::default();
    library.add(Pack::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("race"))?);
    let rules = Rules::load(&library.bundle(library.scenario("race/short")?)?)?;

    let (mut game, _) = Game::start(&rules, &Setup::new(seed))?;
    while game.decision().is_some() {
        let id = game.suggest(Bot::Greedy)?;
        game.answer(&id)?.log.iter().for_each(|line| println!("{}", line.text));
    }
    if let Some(outcome) = game.outcome() {
        println!("The game is {} after {} turns.", outcome.word, game.turns());
    }
    Ok(())
}
