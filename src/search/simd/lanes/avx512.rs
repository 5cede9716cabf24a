//! Eight lanes, with AVX-512.

use std::arch::x86_64::__m512i;

use pulp::cast;

use super::shuffles::Shuffles;
use super::{Lanes, MAX_LANES};

pulp::simd_type!({
    /// AVX-512 as Ice Lake and Zen 4 have it. The compiler turns each `funnel` into one instruction of VBMI2.
    struct V4 {
        popcnt: f!("popcnt"),
        bmi2: f!("bmi2"),
        avx512f: f!("avx512f"),
        avx512bw: f!("avx512bw"),
        avx512cd: f!("avx512cd"),
        avx512dq: f!("avx512dq"),
        avx512vbmi2: f!("avx512vbmi2"),
    }
});

#[derive(Clone, Copy)]
pub struct Avx512Lanes(V4, __m512i);

impl Avx512Lanes {
    pub fn detect() -> Option<Self> {
        Some(Self(V4::try_new()?, cast([0u64; 8])))
    }

    #[inline(always)]
    fn with(self, vector: __m512i) -> Self {
        Self(self.0, vector)
    }
}

impl Shuffles for Avx512Lanes {
    #[inline(always)]
    fn repeat(self, bytes: [u8; 16]) -> Self {
        self.with(cast([bytes; 4]))
    }

    #[inline(always)]
    fn shuffle(self, indexes: Self) -> Self {
        self.with(self.0.avx512bw._mm512_shuffle_epi8(self.1, indexes.1))
    }
}

impl Lanes for Avx512Lanes {
    const COUNT: usize = 8;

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
        self.with(cast(*words))
    }

    #[inline(always)]
    fn store(self, chosen: u8, words: &mut [u64; MAX_LANES]) {
        *words = cast(self.0.avx512f._mm512_maskz_compress_epi64(chosen, self.1));
    }

    #[inline(always)]
    fn signs(self) -> u8 {
        self.0.avx512dq._mm512_movepi64_mask(self.1)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.with(self.0.avx512f._mm512_and_si512(self.1, other.1))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.with(self.0.avx512f._mm512_or_si512(self.1, other.1))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.with(self.0.avx512f._mm512_xor_si512(self.1, other.1))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.with(self.0.avx512f._mm512_add_epi64(self.1, other.1))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.with(self.0.avx512f._mm512_sub_epi64(self.1, other.1))
    }

    #[inline(always)]
    fn shift_left(self, count: Self) -> Self {
        self.with(self.0.avx512f._mm512_sllv_epi64(self.1, count.1))
    }

    #[inline(always)]
    fn shift_right(self, count: Self) -> Self {
        self.with(self.0.avx512f._mm512_srlv_epi64(self.1, count.1))
    }

    #[inline(always)]
    fn add_three(self, second: Self, third: Self) -> (Self, Self) {
        // Truth tables of three bits.
        const PARITY: i32 = 0x96;
        const MAJORITY: i32 = 0xE8;
        let sum = self.0.avx512f._mm512_ternarylogic_epi64::<PARITY>(self.1, second.1, third.1);
        let carry = self.0.avx512f._mm512_ternarylogic_epi64::<MAJORITY>(self.1, second.1, third.1);
        (self.with(sum), self.with(carry))
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.with(self.0.avx512dq._mm512_movm_epi64(self.0.avx512f._mm512_testn_epi64_mask(self.1, self.1)))
    }

    #[inline(always)]
    fn is_negative(self) -> Self {
        self.with(self.0.avx512f._mm512_srai_epi64::<63>(self.1))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.with(self.0.avx512bw._mm512_sad_epu8(self.ones_in_each_byte().1, self.splat(0).1))
    }

    #[inline(always)]
    fn trailing_zeros(self) -> Self {
        let below_first = self.not().and(self.minus(self.splat(1)));
        self.splat(64).minus(self.with(self.0.avx512cd._mm512_lzcnt_epi64(below_first.1)))
    }

    #[inline(always)]
    fn reverse_bits(self) -> Self {
        self.reverse_bits_by_table()
    }
}
