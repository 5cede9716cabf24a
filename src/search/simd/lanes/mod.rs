//! Vectors of 64-bit words, one lane for each node. A plain `u64` is the portable vector, of one lane.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
#[cfg(target_arch = "x86_64")]
mod shuffles;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod simd128;

#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
pub use simd128::Simd128Lanes;
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2Lanes, avx512::Avx512Lanes};

pub const MAX_LANES: usize = 8;

/// A vector exists only if the processor has its instructions, so each new one is made from another.
/// Sums wrap around, and a test gives all ones where it holds.
pub trait Lanes: Copy + 'static {
    const COUNT: usize;

    /// Runs `task` with this vector's instructions. Only code that is inlined into `task` gets them.
    fn run<R>(self, task: impl FnOnce() -> R) -> R;
    fn splat(self, word: u64) -> Self;
    fn load(self, words: &[u64; MAX_LANES]) -> Self;
    /// Writes the lanes that `chosen` has a bit for, in order. Up to `COUNT` words are overwritten.
    fn store(self, chosen: u8, words: &mut [u64; MAX_LANES]);
    /// The top bit of each lane.
    fn signs(self) -> u8;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// Gives 0 for a count of 64 or more, as does `shift_right`.
    fn shift_left(self, count: Self) -> Self;
    fn shift_right(self, count: Self) -> Self;
    fn is_zero(self) -> Self;
    fn is_negative(self) -> Self;
    fn count_ones(self) -> Self;
    fn trailing_zeros(self) -> Self;
    fn reverse_bits(self) -> Self;

    /// The 64 bits from bit `start` % 64 on, of this word followed by `above`.
    #[inline(always)]
    fn funnel(self, above: Self, start: Self) -> Self {
        let down = start.and(self.splat(63));
        // `above` goes up by 64 - `down` in two shifts, which the compiler knows as a funnel shift.
        let up = start.not().and(self.splat(63));
        self.shift_right(down).or(above.shift_left(self.splat(1)).shift_left(up))
    }

    /// The sum and the carry of three bits, in each of the 64 places.
    #[inline(always)]
    fn add_three(self, second: Self, third: Self) -> (Self, Self) {
        let odd = second.xor(third);
        (self.xor(odd), second.and(third).or(self.and(odd)))
    }

    #[inline(always)]
    fn not(self) -> Self {
        self.xor(self.splat(u64::MAX))
    }

    #[inline(always)]
    fn has_bit(self, bit: u64) -> Self {
        self.shift_left(self.splat(63 - bit)).is_negative()
    }

    /// `yes` where this test holds, and `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        self.and(yes).or(self.not().and(no))
    }
}
