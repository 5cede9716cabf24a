//! Conversions to a narrower type, and products that outgrow a `usize` of 32 bits.
//!
//! A position has up to 60 bits, and a `usize` may have only 32. So clippy refuses `usize::pow`, and in the
//! model, the search and the store a narrowing `as`. The code says which of these functions it means. On 64
//! bits each is the bare cast or product in a release build.
//!
//! Clippy lets a cast pass whose value was first divided, shifted or masked by a constant, and it sees no
//! product of two counts. Where such a product can pass 2^32, compute it in `u64`.
#![expect(clippy::cast_possible_truncation, reason = "this is where such casts are made")]

/// Any integer type that the code narrows.
pub trait Integer: Copy {
    fn widened(self) -> i128;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Integer for $integer {
            #[inline(always)]
            fn widened(self) -> i128 {
                self as i128
            }
        }
    )*};
}

integers!(i32, i64, u16, u32, u64, u128, usize);

macro_rules! narrowing {
    ($($name:ident: $narrow:ty as if $least_room:ty;)*) => {$(
        /// For a value that is known to fit. A debug build checks that it would on any platform.
        #[inline(always)]
        #[track_caller]
        pub fn $name(value: impl Integer) -> $narrow {
            let value = value.widened();
            debug_assert!(value as $least_room as i128 == value, "a value does not fit its type");
            value as $narrow
        }
    )*};
}

narrowing! {
    to_i8: i8 as if i8;
    to_i16: i16 as if i16;
    to_i32: i32 as if i32;
    to_u8: u8 as if u8;
    to_u16: u16 as if u16;
    to_u32: u32 as if u32;
    to_u64: u64 as if u64;
    to_usize: usize as if u32;
}

/// The value, or the greatest `usize` if that is less.
#[inline(always)]
pub fn saturating_usize(value: u64) -> usize {
    usize::try_from(value).unwrap_or(usize::MAX)
}

/// For a look-up that may miss. A distance that is negative or too great gives an index past any table.
#[inline(always)]
pub fn lookup_index(distance: i64) -> usize {
    saturating_usize(distance as u64)
}

/// Drops the other bits on purpose.
#[inline(always)]
pub fn low_byte(value: impl Integer) -> u8 {
    value.widened() as u8
}

/// Rounded down, and within the range of the type.
#[inline(always)]
pub fn floor_u64(value: f64) -> u64 {
    value as u64
}

/// Rounded down, and within the range of the type.
#[inline(always)]
pub fn floor_usize(value: f64) -> usize {
    value as usize
}

#[inline(always)]
pub fn squared(count: usize) -> u64 {
    count as u64 * count as u64
}
