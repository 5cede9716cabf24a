//! Four lanes, with AVX2.

use std::arch::x86_64::__m256i;

use pulp::cast;
use pulp::x86::V3;

use super::shuffles::Shuffles;
use super::{Lanes, MAX_LANES};

/// For each choice of lanes: the halves of words that bring those lanes to the front.
static PACKING: [[u32; 8]; 16] = {
    let mut table = [[0; 8]; 16];
    let mut entry = 0;
    while entry < 16 * 8 {
        let chosen = entry / 8;
        let half = entry % 8;
        let lane = half / 2;
        // A lane that is not chosen is overwritten by the next one, or is left over at the end.
        let chosen_before = (chosen % (1usize << lane)).count_ones() as usize;
        table[chosen][2 * chosen_before + half % 2] = half as u32;
        entry += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub struct Avx2Lanes(V3, __m256i);

impl Avx2Lanes {
    pub fn detect() -> Option<Self> {
        Some(Self(V3::try_new()?, cast([0u64; 4])))
    }

    #[inline(always)]
    fn with(self, vector: __m256i) -> Self {
        Self(self.0, vector)
    }
}

impl Shuffles for Avx2Lanes {
    #[inline(always)]
    fn repeat(self, bytes: [u8; 16]) -> Self {
        self.with(cast([bytes; 2]))
    }

    #[inline(always)]
    fn shuffle(self, indexes: Self) -> Self {
        self.with(self.0.avx2._mm256_shuffle_epi8(self.1, indexes.1))
    }
}

impl Lanes for Avx2Lanes {
    const COUNT: usize = 4;

    #[inline(always)]
    fn run<R>(self, task: impl FnOnce() -> R) -> R {
        self.0.vectorize(task)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        self.with(cast([word; Self::COUNT]))
    }

    #[inline(always)]
    fn load(self, words: &[u64; MAX_LANES]) -> Self {
        self.with(cast([words[0], words[1], words[2], words[3]]))
    }

    #[inline(always)]
    fn store(self, chosen: u8, words: &mut [u64; MAX_LANES]) {
        let packed = self.0.avx2._mm256_permutevar8x32_epi32(self.1, cast(PACKING[usize::from(chosen) % 16]));
        words[..4].copy_from_slice(&cast::<_, [u64; 4]>(packed));
    }

    #[inline(always)]
    fn signs(self) -> u8 {
        self.0.avx._mm256_movemask_pd(cast(self.1)) as u8
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.with(self.0.avx2._mm256_and_si256(self.1, other.1))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.with(self.0.avx2._mm256_or_si256(self.1, other.1))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.with(self.0.avx2._mm256_xor_si256(self.1, other.1))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.with(self.0.avx2._mm256_add_epi64(self.1, other.1))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.with(self.0.avx2._mm256_sub_epi64(self.1, other.1))
    }

    #[inline(always)]
    fn shift_left(self, count: Self) -> Self {
        self.with(self.0.avx2._mm256_sllv_epi64(self.1, count.1))
    }

    #[inline(always)]
    fn shift_right(self, count: Self) -> Self {
        self.with(self.0.avx2._mm256_srlv_epi64(self.1, count.1))
    }

    #[inline(always)]
    fn funnel(self, above: Self, start: Self) -> Self {
        let start = start.and(self.splat(63));
        // Given a plain subtraction, the compiler adds a needless test for a start of 0.
        let rest = self.with(self.0.avx2._mm256_subs_epu16(self.splat(64).1, start.1));
        self.shift_right(start).or(above.shift_left(rest))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.with(self.0.avx2._mm256_cmpeq_epi64(self.1, self.splat(0).1))
    }

    #[inline(always)]
    fn is_negative(self) -> Self {
        self.with(self.0.avx2._mm256_cmpgt_epi64(self.splat(0).1, self.1))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.with(self.0.avx2._mm256_sad_epu8(self.ones_in_each_byte().1, self.splat(0).1))
    }

    #[inline(always)]
    fn trailing_zeros(self) -> Self {
        self.not().and(self.minus(self.splat(1))).count_ones()
    }

    #[inline(always)]
    fn reverse_bits(self) -> Self {
        self.reverse_bits_by_table()
    }
}
