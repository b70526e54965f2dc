//! Random boards of every style: sight and routes against plain geometry, both ways, turned and mirrored.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rulekeeper_engine::{Game, Library, Pack, Rules, Scenario, Setup, Source, column_name};

/// Axial on hexes.
type Spot = (i32, i32);
type Point = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Squares { diagonals: &'static str },
    Hexes { is_flat: bool },
    Areas,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    Clear,
    Wall,
    Door { open: bool },
}

#[derive(Clone, Debug)]
struct Board {
    style: Style,
    by_corners: bool,
    /// Each cell's cost.
    cells: BTreeMap<Spot, u32>,
    sides: BTreeMap<[Spot; 2], Side>,
    /// Pairs of squares that are one area.
    zones: Vec<[Spot; 2]>,
}

fn side_between(a: Spot, b: Spot) -> [Spot; 2] {
    [a.min(b), a.max(b)]
}

impl Style {
    fn neighbours(self, (q, r): Spot) -> Vec<Spot> {
        let offsets = [(1, 0), (0, 1), (-1, 0), (0, -1), (-1, 1), (1, -1)];
        let count = if matches!(self, Style::Hexes { .. }) { 6 } else { 4 };
        offsets[..count].iter().map(|by| (q + by.0, r + by.1)).collect()
    }

    fn moved(self, (q, r): Spot, turns: u32, is_mirrored: bool) -> Spot {
        let turn = |(q, r): Spot, _| if matches!(self, Style::Hexes { .. }) { (-r, q + r) } else { (-r, q) };
        (0..turns).fold(if is_mirrored { (r, q) } else { (q, r) }, turn)
    }

    /// A column and a row, with room for every way to turn a board.
    fn written(self, (q, r): Spot) -> (usize, usize) {
        let (x, y) = match self {
            Style::Hexes { is_flat: true } => (q, r + q.div_euclid(2)),
            Style::Hexes { is_flat: false } => (q + r.div_euclid(2), r),
            _ => (q, r),
        };
        ((x + 16) as usize, (y + 16) as usize)
    }

    fn name(self, spot: Spot) -> String {
        let (x, y) = self.written(spot);
        format!("{}{}", column_name(x as i32), y + 1)
    }

    /// In axial coordinates, which bend no line. A square's side is 6,000 long.
    fn centre(self, (q, r): Spot) -> Point {
        (6000 * i64::from(q), 6000 * i64::from(r))
    }

    fn corners(self, spot: Spot, inset: i64) -> Vec<Point> {
        let (centre, half) = (self.centre(spot), 3000 - inset);
        let offsets = match self {
            Style::Hexes { .. } => {
                vec![(2000, 2000), (-2000, 4000), (-4000, 2000), (-2000, -2000), (2000, -4000), (4000, -2000)]
            }
            _ => vec![(half, half), (-half, half), (-half, -half), (half, -half)],
        };
        offsets.into_iter().map(|by| (centre.0 + by.0, centre.1 + by.1)).collect()
    }
}

fn boards(styles: impl Strategy<Value = Style>) -> impl Strategy<Value = Board> {
    let cell = prop_oneof![12 => Just(Some(1)), 3 => (0..4_u32).prop_map(Some), 1 => Just(None)];
    let side = prop_oneof![14 => Just(Side::Clear), 1 => Just(Side::Wall), 2 => any::<bool>().prop_map(|open| Side::Door { open })];
    let parts = prop::collection::vec((cell, [side.clone(), side.clone(), side], prop::bool::weighted(0.3)), 30);
    (styles, any::<bool>(), parts).prop_map(|(style, by_corners, parts)| {
        let spots = || (0..5).flat_map(|r| (0..6).map(move |q| (q, r))).zip(&parts);
        let cells: BTreeMap<Spot, u32> = spots().filter_map(|(spot, part)| Some((spot, part.0?))).collect();
        let mut board = Board { style, by_corners, cells, sides: BTreeMap::new(), zones: Vec::new() };
        for (spot, (_, sides, starts_zone)) in spots().filter(|(spot, _)| board.cells.contains_key(spot)) {
            let onward = style.neighbours(spot).into_iter().filter(|other| (other.1, other.0) > (spot.1, spot.0));
            for (other, &side) in onward.zip(sides).filter(|(other, _)| board.cells.contains_key(other)) {
                let is_free = |spot: Spot| !board.zones.iter().flatten().any(|&taken| taken == spot);
                if style == Style::Areas && *starts_zone && is_free(spot) && is_free(other) {
                    board.zones.push([spot, other]);
                } else if style != Style::Areas || side == Side::Wall {
                    board.sides.insert(side_between(spot, other), side);
                }
            }
        }
        board
    })
}

fn grids() -> impl Strategy<Value = Style> {
    let squares =
        prop::sample::select(&["clear", "round", "none"][..]).prop_map(|diagonals| Style::Squares { diagonals });
    prop_oneof![squares, any::<bool>().prop_map(|is_flat| Style::Hexes { is_flat })]
}

fn touch([p, q]: [Point; 2], [r, s]: [Point; 2]) -> bool {
    let turn = |a: Point, b: Point, c: Point| ((b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)).signum();
    let is_on = |a: Point, b: Point, c: Point| turn(a, b, c) == 0 && a.min(b) <= c && c <= a.max(b);
    let cross = turn(p, q, r) * turn(p, q, s) < 0 && turn(r, s, p) * turn(r, s, q) < 0;
    cross || is_on(p, q, r) || is_on(p, q, s) || is_on(r, s, p) || is_on(r, s, q)
}

impl Board {
    fn game(&self, moved: impl Fn(Spot) -> Spot) -> Game {
        let (style, name) = (self.style, |spot: Spot| self.style.name(moved(spot)));
        let mut rows = vec![vec!['.'; 33]; 33];
        self.cells.keys().map(|&spot| style.written(moved(spot))).for_each(|(x, y)| rows[y][x] = 'A');
        let map: String = rows.iter().map(|row| row.iter().collect::<String>() + "\n").collect();
        let sight = if self.by_corners { "corners" } else { "centres" };
        let zone = |(&[a, b], number): (&[Spot; 2], u32)| format!("zone-{number} = ['{}', '{}']", name(a), name(b));
        let keys = match style {
            Style::Squares { diagonals } => format!("sight = '{sight}'\ndiagonals = '{diagonals}'"),
            Style::Hexes { is_flat } => {
                format!("style = 'hexes'\nsight = '{sight}'\ntops = '{}'", if is_flat { "flat" } else { "pointed" })
            }
            Style::Areas => format!(
                "style = 'areas'\nzones = {{ {} }}",
                self.zones.iter().zip(1..).map(zone).collect::<Vec<_>>().join(", ")
            ),
        };
        let (mut walls, mut doors) = (String::new(), String::new());
        for (&[a, b], side) in &self.sides {
            match side {
                Side::Wall => walls += &format!("'{}|{}',", name(a), name(b)),
                Side::Door { open } => doors += &format!("{{ between = '{}|{}', open = {open} }},", name(a), name(b)),
                Side::Clear => {}
            }
        }
        let costly = self.cells.iter().filter(|_| style != Style::Areas);
        let costs: String =
            costly.map(|(&spot, cost)| format!("{} = {{ move_cost = {cost} }}\n", name(spot))).collect();
        let toml = format!(
            "name = 'x'\nruleset = 'none'\n[board]\n{keys}\nmap = '''\n{map}'''\nwalls = [{walls}]\ndoors = [{doors}]\n[cells]\n{costs}"
        );
        let mut library = Library::default();
        library.add(Pack::from_files([("pack.toml".into(), Source::new("pack.toml", "name = 'none'"))]).unwrap());
        let bundle = library.bundle(&Scenario::new("map", Source::new("map.toml", &toml), None)).unwrap();
        Game::start(&Rules::load(&bundle).unwrap(), &Setup::default()).unwrap().0
    }

    fn is_open(&self, a: Spot, b: Spot) -> bool {
        let is_shut = matches!(self.sides.get(&side_between(a, b)), Some(Side::Wall | Side::Door { open: false }));
        self.cells.contains_key(&a) && self.cells.contains_key(&b) && self.style.neighbours(a).contains(&b) && !is_shut
    }

    fn walls(&self) -> Vec<[Point; 2]> {
        let style = self.style;
        let sides = self.cells.keys().flat_map(|&a| style.neighbours(a).into_iter().map(move |b| (a, b)));
        let shared = |(a, b)| {
            style.corners(a, 0).into_iter().filter(|own| style.corners(b, 0).contains(own)).collect::<Vec<_>>()
        };
        sides.filter(|&(a, b)| !self.is_open(a, b)).map(|side| shared(side).try_into().unwrap()).collect()
    }

    fn sees(&self, walls: &[[Point; 2]], a: Spot, b: Spot) -> bool {
        let is_clear = |from: Point, to: Point| !walls.iter().any(|&wall| touch([from, to], wall));
        let by_corners = |inset| {
            let far = self.style.corners(b, inset);
            self.style.corners(a, inset).into_iter().any(|from| far.iter().any(|&to| is_clear(from, to)))
        };
        let by_centres = || is_clear(self.style.centre(a), self.style.centre(b));
        match self.style {
            _ if !self.by_corners => by_centres(),
            Style::Hexes { .. } => a == b || self.is_open(a, b) || by_corners(0),
            _ => by_centres() || by_corners(3),
        }
    }

    fn is_step(&self, a: Spot, b: Spot) -> bool {
        let by = |corner: Spot| self.is_open(a, corner) && self.is_open(corner, b);
        let is_diagonal = (a.0 - b.0).abs() == 1 && (a.1 - b.1).abs() == 1;
        match self.style {
            Style::Squares { diagonals: "clear" } if is_diagonal => by((a.0, b.1)) && by((b.0, a.1)),
            Style::Squares { diagonals: "round" } if is_diagonal => by((a.0, b.1)) || by((b.0, a.1)),
            _ => self.is_open(a, b),
        }
    }

    /// By Bellman and Ford's method.
    fn costs_from(&self, start: Spot) -> BTreeMap<Spot, u32> {
        let pairs = self.cells.keys().flat_map(|&a| self.cells.keys().map(move |&b| (a, b)));
        let (steps, mut costs): (Vec<_>, _) =
            (pairs.filter(|&(a, b)| self.is_step(a, b)).collect(), BTreeMap::from([(start, 0)]));
        for &(a, b) in steps.iter().cycle().take(steps.len() * self.cells.len()) {
            if let Some(cost) = costs.get(&a).map(|cost| cost + self.cells[&b]) {
                costs.entry(b).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
            }
        }
        costs
    }

    /// Whether two areas have squares in one row or column, with every side between them open.
    fn sees_down_a_street(&self, a: Spot, b: Spot) -> bool {
        let squares =
            |spot: Spot| self.zones.iter().find(|zone| zone.contains(&spot)).map_or(vec![spot], |zone| zone.to_vec());
        let is_street = |from: Spot, to: Spot| {
            let (by, length) =
                (((to.0 - from.0).signum(), (to.1 - from.1).signum()), (to.0 - from.0).abs() + (to.1 - from.1).abs());
            let at = |n: i32| (from.0 + n * by.0, from.1 + n * by.1);
            (0..length).all(|n| self.is_open(at(n), at(n + 1)))
        };
        squares(a).into_iter().any(|from| squares(b).into_iter().any(|to| is_street(from, to)))
    }
}

/// `sees` as a script asks it, which is cached, and as the prompt does, which names what blocks.
fn both_sights(game: &Game, a: &str, b: &str) -> [bool; 2] {
    [game.visible(a).unwrap().contains(&game.entity(b).unwrap()), game.sight(a, b).unwrap().blocker.is_none()]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sight_is_plain_geometry_however_the_board_lies(
        board in boards(prop_oneof![3 => grids(), 1 => Just(Style::Areas)]), turns in 0..6_u32, is_mirrored: bool,
    ) {
        let (style, walls) = (board.style, board.walls());
        let moved = |spot| style.moved(spot, turns, is_mirrored);
        let (game, other) = (board.game(|spot| spot), board.game(moved));
        for (&a, &b) in board.cells.keys().flat_map(|a| board.cells.keys().map(move |b| (a, b))) {
            let expected = if style == Style::Areas { board.sees_down_a_street(a, b) } else { board.sees(&walls, a, b) };
            prop_assert_eq!(both_sights(&game, &style.name(a), &style.name(b)), [expected; 2], "{:?} to {:?}", a, b);
            prop_assert_eq!(both_sights(&other, &style.name(moved(b)), &style.name(moved(a))), [expected; 2]);
        }
    }

    #[test]
    fn routes_are_cheapest_however_the_board_lies(board in boards(grids()), turns in 0..6_u32, is_mirrored: bool) {
        let name = |spot| board.style.name(board.style.moved(spot, turns, is_mirrored));
        let game = board.game(|spot| board.style.moved(spot, turns, is_mirrored));
        let spot_of = |own: &String| *board.cells.keys().find(|&&spot| name(spot) == *own).unwrap();
        for &a in board.cells.keys().step_by(3) {
            let costs = board.costs_from(a);
            let table = game.evaluate(&format!("(costs_from({}))", name(a))).unwrap().result;
            for &b in board.cells.keys() {
                let route = game.route(&name(a), &name(b)).unwrap();
                prop_assert_eq!(route.as_ref().map(|route| route.cost), costs.get(&b).copied());
                prop_assert_eq!(table[name(b)].as_u64(), costs.get(&b).map(|&cost| cost.into()));
                let Some(route) = route else { continue };
                let spots: Vec<Spot> = [a].into_iter().chain(route.squares.iter().map(spot_of)).collect();
                prop_assert!(spots.windows(2).all(|step| board.is_step(step[0], step[1])) && spots.last() == Some(&b));
                prop_assert_eq!(spots[1..].iter().map(|spot| board.cells[spot]).sum::<u32>(), route.cost);
            }
        }
    }

    #[test]
    fn a_template_is_found_in_every_way_that_it_can_lie(
        style in grids(), offsets in prop::collection::btree_set((-2..=2, -2..=2), 1..5),
    ) {
        let spots = (-5..=5).flat_map(|q| (-5..=5).map(move |r| ((q, r), 1)));
        let board = Board { style, by_corners: false, cells: spots.collect(), sides: BTreeMap::new(), zones: Vec::new() };
        let shape: String = offsets.iter().map(|(q, r)| format!("{{ {q}, {r} }},")).collect();
        let found = board.game(|spot| spot).evaluate(&format!("templates_at({{ {shape} }}, {})", style.name((0, 0)))).unwrap();
        let mut found: Vec<Vec<String>> = serde_json::from_value(found.result).unwrap();
        let laid = |turning: u32| offsets.iter().map(|&by| style.name(style.moved(by, turning / 2, turning % 2 == 1))).collect();
        let mut expected: Vec<Vec<String>> = (0..12).map(laid).collect();
        for all in [&mut found, &mut expected] {
            all.iter_mut().for_each(|cells| cells.sort());
            all.sort();
        }
        expected.dedup();
        prop_assert_eq!(found, expected);
    }
}
