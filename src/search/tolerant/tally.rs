//! How often each rule of an engine cut its search, so that tests can show that they reach them all.

/// By the number of the rule.
#[derive(Clone, Copy, Debug)]
pub struct Tally<const RULES: usize>(pub [u64; RULES]);

impl<const RULES: usize> Default for Tally<RULES> {
    fn default() -> Self {
        Self([0; RULES])
    }
}

impl<const RULES: usize> Tally<RULES> {
    #[inline(always)]
    pub fn count(&mut self, rule: impl Into<usize>) {
        self.0[rule.into()] += 1;
    }
}
