//! Sight and paths on random maps, against a second implementation that shares no code with the first.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rulekeeper_engine::{Game, Library, Pack, Rules, Scenario, Setup, Source, column_name};

type Square = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Border {
    Unlisted,
    Wall,
    Door { open: bool },
}

#[derive(Clone, Debug)]
struct Map {
    rows: Vec<Vec<char>>,
    /// For each square, its east side and its south side.
    borders: Vec<Vec<[Border; 2]>>,
}

fn name((x, y): Square) -> String {
    format!("{}{}", column_name(x), y + 1)
}

fn maps() -> impl Strategy<Value = Map> {
    (2..8_usize, 2..7_usize).prop_flat_map(|(width, height)| {
        let mark = prop_oneof![12 => Just('A'), 2 => Just('B'), 1 => Just('.')];
        let border = prop_oneof![
            12 => Just(Border::Unlisted),
            1 => Just(Border::Wall),
            3 => any::<bool>().prop_map(|open| Border::Door { open }),
        ];
        let rows = prop::collection::vec(prop::collection::vec(mark, width), height);
        let borders = prop::collection::vec(prop::collection::vec([border.clone(), border], width), height);
        (rows, borders)
            .prop_map(|(rows, borders)| Map { rows, borders })
            .prop_filter("no squares", |map| !map.squares().is_empty())
    })
}

impl Map {
    fn mark(&self, (x, y): Square) -> Option<char> {
        self.rows.get(y as usize)?.get(x as usize).copied().filter(|&mark| mark != '.')
    }

    fn grid(&self) -> Vec<Square> {
        let width = self.rows[0].len() as i32;
        (0..self.rows.len() as i32).flat_map(|y| (0..width).map(move |x| (x, y))).collect()
    }

    fn squares(&self) -> Vec<Square> {
        self.grid().into_iter().filter(|&square| self.mark(square).is_some()).collect()
    }

    fn sides(&self) -> Vec<(Square, Square, Border)> {
        let both = |(x, y): Square| {
            let [east, south] = self.borders[y as usize][x as usize];
            [((x, y), (x + 1, y), east), ((x, y), (x, y + 1), south)]
        };
        self.grid().into_iter().flat_map(both).collect()
    }

    /// The game on this map, with every square moved by `flip`.
    fn game(&self, flip: impl Fn(Square) -> Square) -> Game {
        let mut rows = self.rows.clone();
        for (x, y) in self.grid() {
            let (to_x, to_y) = flip((x, y));
            rows[to_y as usize][to_x as usize] = self.rows[y as usize][x as usize];
        }
        let (mut walls, mut doors) = (Vec::new(), Vec::new());
        for (a, b, border) in self.sides().into_iter().filter(|&(a, b, _)| self.mark(a).and(self.mark(b)).is_some()) {
            let between = format!("'{}|{}'", name(flip(a)), name(flip(b)));
            match border {
                Border::Wall => walls.push(between),
                Border::Door { open } => doors.push(format!("{{ between = {between}, open = {open} }}")),
                Border::Unlisted => {}
            }
        }
        let map: String = rows.iter().map(|row| row.iter().collect::<String>() + "\n").collect();
        let (walls, doors) = (walls.join(", "), doors.join(", "));
        let toml =
            format!("name = 'x'\nruleset = 'none'\n[board]\nmap = '''\n{map}'''\nwalls = [{walls}]\ndoors = [{doors}]");
        let mut library = Library::default();
        library.add(Pack::from_files([("pack.toml".into(), Source::new("pack.toml", "name = 'none'"))]).unwrap());
        let bundle = library.bundle(&Scenario::new("map", Source::new("map.toml", &toml), None)).unwrap();
        Game::start(&Rules::load(&bundle).unwrap(), &Setup::default()).unwrap().0
    }

    /// Every wall and closed door as a segment, in coordinates where a square is 2 wide.
    fn segments(&self) -> Vec<[Square; 2]> {
        let solid = |&(a, b, border): &(Square, Square, Border)| match (self.mark(a), self.mark(b), border) {
            (Some(_), Some(_), Border::Door { open }) => !open,
            (Some(_), Some(_), Border::Wall) => true,
            (a, b, _) => a != b,
        };
        let segment = |(a, b, _): (Square, Square, Border)| [(2 * b.0, 2 * b.1), (2 * a.0 + 2, 2 * a.1 + 2)];
        self.sides().into_iter().filter(solid).map(segment).collect()
    }

    fn sees(&self, a: Square, b: Square) -> bool {
        let turn = |p: Square, q: Square, r: Square| ((q.0 - p.0) * (r.1 - p.1) - (q.1 - p.1) * (r.0 - p.0)).signum();
        let (p, q) = ((2 * a.0 + 1, 2 * a.1 + 1), (2 * b.0 + 1, 2 * b.1 + 1));
        // Centres are odd and walls even, so no centre is in line with a wall.
        !self.segments().iter().any(|&[r, s]| turn(r, s, p) != turn(r, s, q) && turn(p, q, r) * turn(p, q, s) <= 0)
    }

    fn is_step(&self, a: Square, b: Square) -> bool {
        (a.0 - b.0).abs().max((a.1 - b.1).abs()) == 1 && self.sees(a, b)
    }

    /// All distances, by Floyd and Warshall's method.
    fn distances(&self) -> Vec<Vec<Option<usize>>> {
        let squares = self.squares();
        let direct = |&a: &Square| {
            squares.iter().map(|&b| if a == b { Some(0) } else { self.is_step(a, b).then_some(1) }).collect()
        };
        let mut table: Vec<Vec<Option<usize>>> = squares.iter().map(direct).collect();
        for via in 0..squares.len() {
            for (from, to) in (0..squares.len()).flat_map(|from| (0..squares.len()).map(move |to| (from, to))) {
                let through = table[from][via].zip(table[via][to]).map(|(first, second)| first + second);
                table[from][to] = table[from][to].into_iter().chain(through).min();
            }
        }
        table
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sight_matches_plain_geometry_both_ways_and_in_a_mirror(map in maps()) {
        let mirror = |(x, y): Square| (map.rows[0].len() as i32 - 1 - x, y);
        let (game, mirrored) = (map.game(|square| square), map.game(mirror));
        for a in map.squares() {
            let visible = game.visible(&name(a)).unwrap();
            for b in map.squares() {
                let expected = map.sees(a, b);
                prop_assert_eq!(visible.contains(&name(b)), expected, "{} to {}", name(a), name(b));
                prop_assert_eq!(game.sight(&name(b), &name(a)).unwrap().blocker.is_none(), expected);
                prop_assert_eq!(mirrored.sight(&name(mirror(a)), &name(mirror(b))).unwrap().blocker.is_none(), expected);
            }
        }
    }

    #[test]
    fn paths_are_shortest_and_made_of_legal_steps(map in maps()) {
        let (game, squares, distances) = (map.game(|square| square), map.squares(), map.distances());
        for (&a, from_a) in squares.iter().zip(&distances) {
            let steps: Vec<String> = squares.iter().filter(|&&b| map.is_step(a, b)).map(|&b| name(b)).collect();
            prop_assert_eq!(game.adjacent(&name(a)).unwrap(), steps);
            for (&b, &distance) in squares.iter().zip(from_a) {
                let route = game.path(&name(a), &name(b)).unwrap();
                prop_assert_eq!(route.as_ref().map(Vec::len), distance);
                let mut here = name(a);
                for next in route.iter().flatten() {
                    prop_assert!(game.adjacent(&here).unwrap().contains(next));
                    here.clone_from(next);
                }
                prop_assert!(route.is_none() || here == name(b));
            }
        }
    }
}
