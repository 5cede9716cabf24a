//! Counts and reverses bits by table, for vectors that can only shuffle bytes.

use super::Lanes;
use crate::search::simd::ONES_IN_NIBBLE;

const LOW_NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;
const REVERSED_NIBBLE: [u8; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
const REVERSED_BYTES: [u8; 16] = [7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8];

pub trait Shuffles: Lanes {
    /// These bytes in each 128 bits of a vector.
    fn repeat(self, bytes: [u8; 16]) -> Self;
    /// For each byte of `indexes`, the byte that it names in the same 128 bits of this vector.
    fn shuffle(self, indexes: Self) -> Self;

    #[inline(always)]
    fn ones_in_each_byte(self) -> Self {
        let [low, high] = look_up_nibbles(self, ONES_IN_NIBBLE);
        low.plus(high)
    }

    #[inline(always)]
    fn reverse_bits_by_table(self) -> Self {
        let [low, high] = look_up_nibbles(self.shuffle(self.repeat(REVERSED_BYTES)), REVERSED_NIBBLE);
        low.shift_left(self.splat(4)).or(high)
    }
}

#[inline(always)]
fn look_up_nibbles<V: Shuffles>(bytes: V, table: [u8; 16]) -> [V; 2] {
    let table = bytes.repeat(table);
    let mask = bytes.splat(LOW_NIBBLES);
    let low = bytes.and(mask);
    let high = bytes.shift_right(bytes.splat(4)).and(mask);
    [table.shuffle(low), table.shuffle(high)]
}
