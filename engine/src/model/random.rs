//! Seeded streams. Only raw ChaCha output is taken from `rand`, whose sampling and shuffling have
//! changed between versions; faces and permutations are made here and pinned by tests.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use xxhash_rust::xxh3::xxh3_128;

/// The random numbers of one die, pile or bot.
#[derive(Clone, Debug)]
pub(crate) struct Stream {
    rng: ChaCha8Rng,
    position: u64,
}

impl Stream {
    pub fn new(seed: u64, name: &str) -> Stream {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..24].copy_from_slice(&xxh3_128(name.as_bytes()).to_le_bytes());
        Stream { rng: ChaCha8Rng::from_seed(key), position: 0 }
    }

    /// How many words have been used. With the seed and the name, this is the whole stream.
    pub fn position(&self) -> u64 {
        self.position
    }

    pub fn seek(&mut self, position: u64) {
        if position != self.position {
            self.rng.set_word_pos(position.into());
            self.position = position;
        }
    }

    /// A uniform number below `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound.clamp(1, u32::MAX as usize) as u32;
        let fair = u32::MAX - u32::MAX % bound;
        loop {
            self.position = self.position.wrapping_add(1);
            let word = self.rng.next_u32();
            if word < fair {
                return (word % bound) as usize;
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Stream;

    /// Every save and every recorded game rests on these numbers.
    #[test]
    fn faces_and_shuffles_never_change() {
        let mut stream = Stream::new(1, "d6");
        let faces: Vec<usize> = (0..12).map(|_| stream.below(6)).collect();
        let mut cards: Vec<u8> = (0..10).collect();
        stream.shuffle(&mut cards);
        assert_eq!(
            format!("{faces:?} {cards:?}"),
            "[0, 0, 0, 1, 2, 5, 3, 5, 4, 0, 4, 1] [2, 8, 4, 3, 9, 1, 0, 7, 6, 5]"
        );
    }

    #[test]
    fn seeking_continues_where_a_stream_left_off() {
        let mut first = Stream::new(7, "d6");
        (0..100).for_each(|_| _ = first.below(6));
        let mut second = Stream::new(7, "d6");
        second.seek(first.position());
        assert!((0..100).all(|_| first.below(1000) == second.below(1000)));
    }
}
