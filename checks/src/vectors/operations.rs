//! Each operation on vectors gives what the portable code gives, also for values that searches seldom meet.

use fastrand::Rng;
use minruler::internals::search::simd::bytes::{Block, LANES, Simd};
use minruler::internals::search::simd::lanes::{Lanes, MAX_LANES};
use minruler::internals::search::simd::widest::{BytesTask, LanesBuilder, build_with_lanes, run_with_bytes};

use super::widths;
use crate::random::seeds;

type Words = [u64; MAX_LANES];

/// Often a count for a shift, on either side of 64 or of a multiple of 256: NEON reads only a count's low byte.
fn random_word(random: &mut Rng) -> u64 {
    match random.u8(..5) {
        0 => random.u64(..=64),
        1 => random.u64(..600),
        2 => random.u64(..600).wrapping_neg(),
        3 => random.u64(..=1) << random.u32(..64),
        _ => random.u64(..),
    }
}

fn word_results<V: Lanes>([first, second, third]: [V; 3]) -> Vec<V> {
    let (sum, carry) = first.add_three(second, third);
    vec![
        first.and(second),
        first.or(second),
        first.xor(second),
        first.not(),
        first.plus(second),
        first.minus(second),
        first.shift_left(second),
        first.shift_right(second),
        first.funnel(second, third),
        first.is_zero(),
        first.is_negative(),
        first.has_bit(6).select(second, third),
        first.count_ones(),
        first.trailing_zeros(),
        first.reverse_bits(),
        sum,
        carry,
    ]
}

struct CompareLanes([Words; 3]);

impl LanesBuilder for CompareLanes {
    type Output = ();

    fn build<V: Lanes>(self, lanes: V) {
        let operands = self.0;
        let vectors = operands.map(|words| lanes.load(&words));
        let all_lanes = u8::MAX >> (MAX_LANES - V::COUNT);
        let mut stored = [0; MAX_LANES];
        for (operation, result) in word_results(vectors).into_iter().enumerate() {
            result.store(all_lanes, &mut stored);
            for lane in 0..V::COUNT {
                let words = operands.map(|words| words[lane]);
                let expected = word_results(words)[operation];
                assert_eq!(stored[lane], expected, "operation {operation} in {} lanes: {words:?}", V::COUNT);
            }
        }

        let words = &operands[0][..V::COUNT];
        let negative: Vec<u64> = words.iter().copied().filter(|word| word.cast_signed() < 0).collect();
        let signs = vectors[0].signs();
        vectors[0].store(signs, &mut stored);
        assert_eq!(stored[..signs.count_ones() as usize], negative, "{words:?}");
    }
}

#[test]
fn each_lane_acts_as_a_plain_word() {
    let widths = widths();
    for mut random in seeds(3000) {
        let operands = [(); 3].map(|()| std::array::from_fn(|_| random_word(&mut random)));
        for &bits in &widths {
            build_with_lanes(bits, CompareLanes(operands));
        }
    }
}

/// It starts with up to a whole block of zeros.
fn random_block(random: &mut Rng) -> Block {
    let mut block = [0; LANES];
    let zeros = random.usize(..=LANES);
    random.fill(&mut block[zeros..]);
    block
}

#[derive(Clone, Copy, Debug)]
struct ByteOperands {
    blocks: [Block; 4],
    threshold: i8,
}

#[derive(Debug, PartialEq)]
struct ByteResults {
    blocks: Vec<Block>,
    above: u32,
    first_nonzero: usize,
    ones: [u8; 4],
}

impl BytesTask for ByteOperands {
    type Output = ByteResults;

    fn run<S: Simd>(self, simd: S) -> ByteResults {
        let vectors = self.blocks.map(|block| simd.load(&block));
        let [first, second, ..] = vectors;
        let results = [
            simd.splat(self.threshold.cast_unsigned()),
            simd.add(first, second),
            simd.sub(first, second),
            simd.saturating_sub(first, second),
            simd.and(first, second),
            first & second,
            first | second,
            first ^ second,
            !first,
        ];
        ByteResults {
            blocks: results.map(|vector| simd.store(vector)).to_vec(),
            above: simd.above(first, self.threshold),
            first_nonzero: simd.first_nonzero(first),
            ones: simd.count_ones_of_each(vectors),
        }
    }
}

#[test]
fn vectors_of_bytes_act_as_plain_arrays() {
    let widths = widths();
    for mut random in seeds(3000) {
        let blocks = [(); 4].map(|()| random_block(&mut random));
        let operands = ByteOperands { blocks, threshold: random.i8(..) };
        let portable = run_with_bytes(widths[0], operands);
        for &bits in &widths[1..] {
            assert_eq!(run_with_bytes(bits, operands), portable, "{bits} bits: {operands:?}");
        }
    }
}
