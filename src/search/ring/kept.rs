//! Covers that contain the kept marks, without a proof.
//!
//! Few kept marks are best laid over an image of a good cover, and many are best completed greedily.

use crate::model::cast::{to_u32, to_usize};
use crate::model::ruler::gcd;
use crate::search::constructions::sorted_set;

/// The images of a cover are tried until about so many votes are cast.
const MOST_VOTES_FOR_IMAGES: usize = 4_000_000;
/// A greedy completion is given up once it would take more votes than this.
const MOST_VOTES_FOR_FILLING: usize = 100_000_000;

/// The marks that a cover must contain, on their circle.
#[derive(Clone, Copy)]
pub struct Kept<'a> {
    pub modulus: u32,
    /// Ascending.
    pub marks: &'a [u32],
}

/// A cover with the kept marks, and the votes and pairs that it took to make it.
pub struct Fitted {
    pub cover: Vec<u32>,
    pub work: usize,
}

impl Kept<'_> {
    /// The distances from 1 to half the modulus that the kept marks leave open.
    pub fn open_distances(self) -> usize {
        Pairs::of(self.modulus, self.marks).open().len()
    }

    /// A cover with the kept marks, made from one that may lack them.
    pub fn fit(self, cover: Vec<u32>) -> Fitted {
        if self.marks.iter().all(|mark| cover.binary_search(mark).is_ok()) {
            return Fitted { cover, work: 0 };
        }
        let Fitted { cover: image, work } = self.closest_image(&cover);
        let union = sorted_set(image.into_iter().chain(self.marks.iter().copied()));
        let work = work + union.len() * union.len();
        Fitted { cover: self.without_spare_marks(union), work }
    }

    /// Of the images that were tried, the first that has the most kept marks.
    fn closest_image(self, cover: &[u32]) -> Fitted {
        let modulus = u64::from(self.modulus);
        let mut votes = vec![0; to_usize(modulus)];
        let mut best = Fitted { cover: Vec::new(), work: 0 };
        let mut most_shared = 0;
        for unit in (1..=modulus).filter(|&unit| gcd(unit, modulus) == 1) {
            let multiple: Vec<u32> =
                cover.iter().map(|&mark| to_u32(u64::from(mark) * unit % modulus)).collect();
            // Each kept mark votes for the turns that bring a mark to it.
            let mut turns = Vec::new();
            for &kept in self.marks {
                turns.extend(multiple.iter().map(|&mark| (kept + self.modulus - mark) % self.modulus));
            }
            for &turn in &turns {
                votes[turn as usize] += 1;
            }
            for &turn in &turns {
                let shared = std::mem::take(&mut votes[turn as usize]);
                if shared > most_shared {
                    most_shared = shared;
                    best.cover = multiple.iter().map(|mark| (mark + turn) % self.modulus).collect();
                }
            }
            best.work += turns.len();
            if most_shared == self.marks.len() || best.work >= MOST_VOTES_FOR_IMAGES {
                break;
            }
        }
        best
    }

    /// Drops each mark that is not kept and that the cover can do without.
    fn without_spare_marks(self, mut cover: Vec<u32>) -> Vec<u32> {
        let mut pairs = Pairs::of(self.modulus, &cover);
        for index in (0..cover.len()).rev() {
            if self.marks.binary_search(&cover[index]).is_ok() {
                continue;
            }
            let mark = cover.remove(index);
            let opens_a_distance = pairs.remove(mark, &cover);
            if opens_a_distance {
                pairs.add(mark, &cover);
                cover.insert(index, mark);
            }
        }
        cover
    }

    /// Adds the mark that measures the most open distances, again and again. `None` if that takes too long.
    pub fn fill(self) -> Option<Vec<u32>> {
        let modulus = self.modulus as usize;
        let mut marks = self.marks.to_vec();
        let mut pairs = Pairs::of(self.modulus, &marks);
        let mut votes_left = MOST_VOTES_FOR_FILLING;
        loop {
            let open = pairs.open();
            if open.is_empty() {
                return Some(self.without_spare_marks(sorted_set(marks)));
            }
            // A further mark measures at most one distance with each other mark, so about this many votes remain.
            if open.len().saturating_mul(open.len()) > votes_left {
                return None;
            }
            votes_left = votes_left.checked_sub(2 * marks.len() * open.len() + modulus)?;
            // Over two laps, to spare a division.
            let mut votes = vec![0u32; 2 * modulus];
            for &mark in &marks {
                for &distance in &open {
                    votes[mark as usize + distance] += 1;
                    votes[mark as usize + modulus - distance] += 1;
                }
            }
            let best = to_u32((0..modulus).max_by_key(|&at| votes[at] + votes[at + modulus])?);
            pairs.add(best, &marks);
            marks.push(best);
        }
    }
}

/// The number of pairs of marks at each distance up to half the modulus.
struct Pairs {
    modulus: u32,
    counts: Vec<u32>,
}

impl Pairs {
    fn of(modulus: u32, marks: &[u32]) -> Self {
        let mut pairs = Self { modulus, counts: vec![0; modulus as usize / 2 + 1] };
        for (index, &mark) in marks.iter().enumerate() {
            pairs.add(mark, &marks[..index]);
        }
        pairs
    }

    fn count_between(&mut self, one: u32, other: u32) -> &mut u32 {
        let arc = one.abs_diff(other);
        &mut self.counts[arc.min(self.modulus - arc) as usize]
    }

    fn add(&mut self, mark: u32, others: &[u32]) {
        for &other in others {
            *self.count_between(mark, other) += 1;
        }
    }

    /// True if a distance loses its last pair.
    fn remove(&mut self, mark: u32, others: &[u32]) -> bool {
        let mut opens_a_distance = false;
        for &other in others {
            let count = self.count_between(mark, other);
            *count -= 1;
            opens_a_distance |= *count == 0;
        }
        opens_a_distance
    }

    fn open(&self) -> Vec<usize> {
        (1..self.counts.len()).filter(|&distance| self.counts[distance] == 0).collect()
    }
}
