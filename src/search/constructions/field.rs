//! The finite field of a prime power q.
//!
//! An element is a number below q, whose digits in the base of the prime are a polynomial's coefficients.

use crate::model::cast::to_u16;

/// The prime of which `order` is a power, if it is one.
pub fn prime_of(order: usize) -> Option<usize> {
    let prime = (2..=order).find(|&divisor| order.is_multiple_of(divisor))?;
    ((prime as u64).pow(order.ilog(prime)) == order as u64).then_some(prime)
}

pub struct Field {
    pub order: usize,
    pub prime: usize,
    /// Row by row.
    sums: Vec<u16>,
    /// Of a generator: every element but 0, once.
    powers: Vec<usize>,
    logarithms: Vec<usize>,
}

impl Field {
    pub fn new(order: usize) -> Option<Self> {
        let prime = prime_of(order)?;
        let sums = table_of_sums(order, prime);
        let mut field = Self { order, prime, sums, powers: Vec::new(), logarithms: vec![0; order] };
        field.powers = (1..order).find_map(|overflow| field.powers_of_x(overflow))?;
        for (logarithm, &power) in field.powers.iter().enumerate() {
            field.logarithms[power] = logarithm;
        }
        Some(field)
    }

    /// The powers of x where the first that has too many digits equals `overflow`, if x is then a generator.
    fn powers_of_x(&self, overflow: usize) -> Option<Vec<usize>> {
        let mut multiples = vec![0; self.prime];
        for digit in 1..self.prime {
            multiples[digit] = self.add(multiples[digit - 1], overflow);
        }
        let mut powers = Vec::new();
        let mut power = 1;
        // Unless x has an inverse, its powers never come back to 1.
        while powers.len() < self.order {
            powers.push(power);
            let shifted = power * self.prime;
            power = self.add(shifted % self.order, multiples[shifted / self.order]);
            if power == 1 {
                break;
            }
        }
        (powers.len() == self.order - 1).then_some(powers)
    }

    pub fn add(&self, a: usize, b: usize) -> usize {
        usize::from(self.sums[a * self.order + b])
    }

    pub fn multiply(&self, a: usize, b: usize) -> usize {
        if a == 0 || b == 0 {
            return 0;
        }
        self.powers[(self.logarithms[a] + self.logarithms[b]) % self.powers.len()]
    }
}

/// Adds digit by digit, without a carry. The sum of the higher digits is an earlier entry.
fn table_of_sums(order: usize, prime: usize) -> Vec<u16> {
    let mut sums = vec![0; order * order];
    let digits: Vec<(usize, usize)> = (0..order).map(|value| (value / prime, value % prime)).collect();
    for (a, &(a_high, a_low)) in digits.iter().enumerate() {
        for (b, &(b_high, b_low)) in digits.iter().enumerate() {
            let low = if a_low + b_low < prime { a_low + b_low } else { a_low + b_low - prime };
            sums[a * order + b] = sums[a_high * order + b_high] * to_u16(prime) + to_u16(low);
        }
    }
    sums
}
