//! Between format 1 and the game as it is in memory.

use std::rc::Rc;

use super::*;
use crate::fault::Source;
use crate::game::history;
use crate::model::board::Topology;
use crate::model::{self, Audience, Data, EntityId, Name, board};
use crate::{packs, play};

fn each<'a, T, U: From<&'a T>>(items: &'a [T]) -> Vec<U> {
    items.iter().map(U::from).collect()
}

fn places(entities: &[EntityId]) -> Vec<Id> {
    entities.iter().map(|id| id.0).collect()
}

fn entities(places: &[Id]) -> Vec<EntityId> {
    places.iter().copied().map(EntityId).collect()
}

fn seats(audience: &Audience) -> Option<Vec<Id>> {
    if let Audience::Only(seats) = audience { Some(places(seats)) } else { None }
}

fn texts_and_values(pairs: &[(Name, Data)]) -> Vec<(Text, Value)> {
    pairs.iter().map(|(name, data)| (name.text(), data.into())).collect()
}

fn names_and_data(pairs: &[(Text, Value)]) -> Vec<(Name, Data)> {
    pairs.iter().map(|(name, value)| (Name::new(name), value.into())).collect()
}

/// Converts both ways between two enums that have the same variants, of plain values.
macro_rules! alike {
    ($own:ident, $other:path, $($variant:ident $(($held:ident))?),*) => {
        impl From<$other> for $own {
            fn from(value: $other) -> $own {
                use $other as Other;
                match value { $(Other::$variant $(($held))? => $own::$variant $(($held))?,)* }
            }
        }

        impl From<$own> for $other {
            fn from(value: $own) -> $other {
                match value { $($own::$variant $(($held))? => Self::$variant $(($held))?,)* }
            }
        }
    };
}

alike!(Part, model::Part, None, Cell(ix), Tile(ix), Edge(ix), Corner(ix));
alike!(Join, board::Join, Door, Border, Link, Arrow);
alike!(Sighting, board::Sighting, Centres, Corners);
alike!(Diagonals, board::Diagonals, Clear, None, Round);

impl From<&Data> for Value {
    fn from(data: &Data) -> Value {
        match data {
            Data::Nil => Value::Nil,
            Data::Bool(flag) => Value::Bool(*flag),
            Data::Int(n) => Value::Int(*n),
            Data::Float(n) => Value::Float(*n),
            Data::Text(text) => Value::Text(text.clone()),
            Data::Entity(id) => Value::Entity(id.0),
            Data::List(items) => Value::List(each(items)),
            Data::Map(pairs) => Value::Map(pairs.iter().map(|(key, value)| (key.into(), value.into())).collect()),
        }
    }
}

impl From<&Value> for Data {
    fn from(value: &Value) -> Data {
        match value {
            Value::Nil => Data::Nil,
            Value::Bool(flag) => Data::Bool(*flag),
            Value::Int(n) => Data::Int(*n),
            Value::Float(n) => Data::Float(*n),
            Value::Text(text) => Data::Text(text.clone()),
            Value::Entity(id) => Data::Entity(EntityId(*id)),
            Value::List(items) => Data::List(items.iter().map(Data::from).collect()),
            Value::Map(pairs) => Data::Map(pairs.iter().map(|(key, value)| (key.into(), value.into())).collect()),
        }
    }
}

impl From<&Rc<model::Entity>> for Entity {
    fn from(entity: &Rc<model::Entity>) -> Entity {
        Entity {
            id: entity.id.clone(),
            def: entity.def.text(),
            at: entity.at.map(|id| id.0),
            contents: places(&entity.contents),
            fields: texts_and_values(&entity.fields),
            part: entity.part.into(),
            in_play: entity.in_play,
            gone: entity.gone,
            seen: entity.seen,
        }
    }
}

impl From<&Entity> for Rc<model::Entity> {
    fn from(entity: &Entity) -> Rc<model::Entity> {
        Rc::new(model::Entity {
            id: entity.id.clone(),
            def: Name::new(&entity.def),
            at: entity.at.map(EntityId),
            contents: entities(&entity.contents),
            fields: names_and_data(&entity.fields),
            part: entity.part.into(),
            in_play: entity.in_play,
            gone: entity.gone,
            seen: entity.seen,
        })
    }
}

impl From<&model::Frame> for Frame {
    fn from(frame: &model::Frame) -> Frame {
        Frame {
            phase: frame.phase.text(),
            stage: match &frame.stage {
                model::Stage::Gather => Stage::Gather,
                model::Stage::Start => Stage::Start,
                model::Stage::Act => Stage::Act,
                model::Stage::Parts(last) => Stage::Parts(last.as_ref().map(Name::text)),
                model::Stage::End => Stage::End,
                model::Stage::Expire => Stage::Expire,
                model::Stage::Repeat => Stage::Repeat,
            },
            actor: frame.actor.map(|id| id.0),
            queue: places(&frame.queue),
            later: frame.later.iter().map(|(name, args)| (name.text(), each(args))).collect(),
            last: frame.last,
            successor: frame.successor.as_ref().map(Name::text),
        }
    }
}

impl From<&Frame> for model::Frame {
    fn from(frame: &Frame) -> model::Frame {
        model::Frame {
            phase: Name::new(&frame.phase),
            stage: match &frame.stage {
                Stage::Gather => model::Stage::Gather,
                Stage::Start => model::Stage::Start,
                Stage::Act => model::Stage::Act,
                Stage::Parts(last) => model::Stage::Parts(last.as_deref().map(Name::new)),
                Stage::End => model::Stage::End,
                Stage::Expire => model::Stage::Expire,
                Stage::Repeat => model::Stage::Repeat,
            },
            actor: frame.actor.map(EntityId),
            queue: entities(&frame.queue),
            later: frame.later.iter().map(|(name, args)| (Name::new(name), each(args))).collect(),
            last: frame.last,
            successor: frame.successor.as_deref().map(Name::new),
        }
    }
}

impl From<&board::Board> for Board {
    fn from(board: &board::Board) -> Board {
        let own = &board.layout;
        let cell =
            |cell: &board::Cell| Cell { x: cell.x, y: cell.y, tile: cell.tile, half: cell.half.map(|h| (h.0, h.1)) };
        let layout = Layout {
            squares: own.topology == Topology::Squares,
            hexes: match own.topology {
                Topology::FlatHexes => Some(Tops::Flat),
                Topology::PointedHexes => Some(Tops::Pointed),
                Topology::Areas | Topology::Squares => None,
            },
            sight: own.sighting.into(),
            diagonals: own.diagonals.into(),
            spans: own.spans.clone(),
            screens: own.screens.clone(),
            exits: own.exits.clone(),
            cells: own.cells.iter().map(cell).collect(),
            names: own.names.clone(),
            tiles: own.tiles.clone(),
            walls: own.walls.clone(),
            edges: own.edges.iter().map(|edge| Edge { ends: edge.ends, join: edge.join.into() }).collect(),
            corners: own.corners.clone(),
        };
        let [cells, tiles, edges, corners] =
            [&board.cells, &board.tiles, &board.edges, &board.corners].map(|ids| places(ids));
        Board { layout, cells, tiles, edges, corners }
    }
}

impl From<&Board> for board::Board {
    fn from(board: &Board) -> board::Board {
        let own = &board.layout;
        let cell = |&Cell { x, y, tile, half }: &Cell| board::Cell {
            x,
            y,
            tile,
            half: half.map(|h| board::Heading(h.0, h.1)),
        };
        let layout = Rc::new(board::Layout {
            topology: match own.hexes {
                Some(Tops::Flat) => Topology::FlatHexes,
                Some(Tops::Pointed) => Topology::PointedHexes,
                None if own.squares => Topology::Squares,
                None => Topology::Areas,
            },
            sighting: own.sight.into(),
            diagonals: own.diagonals.into(),
            spans: own.spans.clone(),
            screens: own.screens.clone(),
            exits: own.exits.clone(),
            cells: own.cells.iter().map(cell).collect(),
            names: own.names.clone(),
            tiles: own.tiles.clone(),
            walls: own.walls.clone(),
            edges: own.edges.iter().map(|edge| board::Edge { ends: edge.ends, join: edge.join.into() }).collect(),
            corners: own.corners.clone(),
            ..board::Layout::default()
        });
        let [cells, tiles, edges, corners] =
            [&board.cells, &board.tiles, &board.edges, &board.corners].map(|ids| entities(ids));
        board::Board { layout, cells, tiles, edges, corners }
    }
}

impl From<&model::State> for State {
    fn from(state: &model::State) -> State {
        let timer = |timer: &model::Timer| Timer {
            entity: timer.entity.0,
            phase: timer.phase.text(),
            whose: timer.whose.map(|id| id.0),
            running: timer.running,
        };
        let uses = |uses: &model::Uses| Uses {
            owner: uses.owner.0,
            key: uses.key.text(),
            phase: uses.phase.text(),
            count: uses.count,
        };
        State {
            seed: state.seed,
            streams: state.streams.clone(),
            forced: texts_and_values(&state.forced),
            stacked: places(&state.stacked),
            manual: state.manual,
            entities: each(&state.entities),
            made: state.made.iter().map(|(def, count)| (def.text(), *count)).collect(),
            in_play: places(&state.in_play),
            party: places(&state.party),
            board: Board::from(&*state.board),
            frames: each(&state.frames),
            timers: state.timers.iter().map(timer).collect(),
            uses: state.uses.iter().map(uses).collect(),
            disabled: state.disabled.iter().map(Name::text).collect(),
            turns: state.turns,
            outcome: state.outcome.clone().map(|model::Outcome { word, reason, winners }| Outcome {
                word,
                reason,
                winners,
            }),
            glimpses: state
                .glimpses
                .iter()
                .map(|own| (own.what.0, own.field.as_ref().map(Name::text), own.by.0))
                .collect(),
        }
    }
}

impl From<&State> for model::State {
    fn from(saved: &State) -> model::State {
        let timer = |timer: &Timer| model::Timer {
            entity: EntityId(timer.entity),
            phase: Name::new(&timer.phase),
            whose: timer.whose.map(EntityId),
            running: timer.running,
            passed_over: 0,
        };
        let uses = |uses: &Uses| model::Uses {
            owner: EntityId(uses.owner),
            key: Name::new(&uses.key),
            phase: Name::new(&uses.phase),
            count: uses.count,
        };
        let glimpse = |(what, field, by): &(Id, Option<Text>, Id)| model::Glimpse {
            what: EntityId(*what),
            field: field.as_deref().map(Name::new),
            by: EntityId(*by),
        };
        let mut state = model::State {
            seed: saved.seed,
            streams: saved.streams.clone(),
            forced: names_and_data(&saved.forced),
            stacked: entities(&saved.stacked),
            manual: saved.manual,
            entities: each(&saved.entities),
            made: saved.made.iter().map(|(def, count)| (Name::new(def), *count)).collect(),
            in_play: entities(&saved.in_play),
            party: entities(&saved.party),
            board: Rc::new((&saved.board).into()),
            frames: each(&saved.frames),
            timers: saved.timers.iter().map(timer).collect(),
            uses: saved.uses.iter().map(uses).collect(),
            disabled: saved.disabled.iter().map(|key| Name::new(key)).collect(),
            turns: saved.turns,
            outcome: saved.outcome.clone().map(|Outcome { word, reason, winners }| model::Outcome {
                word,
                reason,
                winners,
            }),
            glimpses: saved.glimpses.iter().map(glimpse).collect(),
            ..model::State::default()
        };
        state.weigh();
        state
    }
}

impl From<&play::Position> for Position {
    fn from(position: &play::Position) -> Position {
        let tape = position.tape.iter().cloned().map(|entry| match entry {
            play::Taped::Answer { asker, id } => Entry::Answer { asker, id },
            play::Taped::Edit { code, event } => Entry::Edit { code, event },
        });
        Position { checkpoint: State::from(&*position.checkpoint), tape: tape.collect(), cursor: position.cursor }
    }
}

impl From<&Position> for play::Position {
    fn from(saved: &Position) -> play::Position {
        let tape = saved.tape.iter().cloned().map(|entry| match entry {
            Entry::Answer { asker, id } => play::Taped::Answer { asker, id },
            Entry::Edit { code, event } => play::Taped::Edit { code, event },
        });
        let checkpoint = Rc::new((&saved.checkpoint).into());
        play::Position { checkpoint, tape: tape.collect(), picks: Vec::new(), cursor: saved.cursor }
    }
}

impl From<&play::Setup> for Setup {
    fn from(setup: &play::Setup) -> Setup {
        let play::Setup { seed, party, options, manual_dice } = setup.clone();
        Setup { seed, party, options, manual_dice }
    }
}

impl From<&Setup> for play::Setup {
    fn from(saved: &Setup) -> play::Setup {
        let Setup { seed, party, options, manual_dice } = saved.clone();
        play::Setup { seed, party, options, manual_dice }
    }
}

impl From<&packs::Scenario> for Scenario {
    fn from(scenario: &packs::Scenario) -> Scenario {
        let file = |source: &Source| File { path: source.path().into(), text: source.text().into() };
        let packs::Scenario { id, pack, toml, script, under, .. } = scenario.clone();
        Scenario { id, pack, toml: file(&toml), script: script.as_ref().map(file), under }
    }
}

impl From<&Scenario> for packs::Scenario {
    fn from(saved: &Scenario) -> packs::Scenario {
        let source = |file: &File| Source::new(&file.path, &file.text);
        let Scenario { id, pack, toml, script, under } = saved.clone();
        packs::Scenario { id, pack, toml: source(&toml), script: script.as_ref().map(source), under, is_on_disk: false }
    }
}

impl From<&history::Moment> for Moment {
    fn from(moment: &history::Moment) -> Moment {
        let input = moment.input.clone().map(|input| Input { line: input.line, code: input.code });
        let secret = |(line, own): &(usize, play::Secret)| {
            let name = own.name.as_ref().map(|name| (name.start, name.end));
            Some(Secret { line: *line, name, known_to: seats(&own.audience)? })
        };
        Moment {
            input,
            hash: moment.hash.clone(),
            stopped_after: moment.stopped_after,
            lines: moment.lines.clone(),
            secrets: moment.secrets.iter().filter_map(secret).collect(),
            by: moment.by.map(|seat| seat.0),
            known_to: seats(&moment.audience),
        }
    }
}

impl From<&Moment> for history::Moment {
    fn from(saved: &Moment) -> history::Moment {
        let Moment { input, hash, stopped_after, lines, secrets, by, known_to } = saved.clone();
        let only = |seats: &[Id]| Audience::Only(entities(seats).into());
        let secret = |own: &Secret| {
            (own.line, play::Secret { name: own.name.map(|(start, end)| start..end), audience: only(&own.known_to) })
        };
        let (secrets, by) = (secrets.iter().map(secret).collect(), by.map(EntityId));
        let audience = known_to.map_or(Audience::Public, |seats| only(&seats));
        let input = input.map(|input| history::Input { line: input.line, code: input.code });
        history::Moment { input, hash, stopped_after, lines, secrets, by, audience, ..history::Moment::default() }
    }
}
