//! A set of marks that the heuristics change, with the pairs that it lacks.

use fastrand::Rng;

use crate::model::cast::{to_i32, to_u32};
use crate::search::circle::instance::Instance;

pub struct Draft<'a> {
    pub instance: &'a Instance,
    /// Those that must stay come first.
    pub marks: Vec<i64>,
    /// By number: the needed pairs less those that the marks have. An arc is *open* while that is positive.
    pub lacking: Vec<i32>,
    /// By number: what a needed pair of the arc is worth.
    pub weights: Vec<u32>,
    pub missing: u32,
    pub steps: u64,
    pub random: Rng,
    /// The number of every open arc, and of some that have closed since.
    listed: Vec<usize>,
    is_listed: Vec<bool>,
}

impl<'a> Draft<'a> {
    pub fn new(instance: &'a Instance, random: Rng) -> Self {
        let numbers = instance.arcs.len();
        let mut draft = Self {
            instance,
            marks: Vec::new(),
            lacking: instance.pairs.iter().map(|&pairs| to_i32(pairs)).collect(),
            weights: vec![1; numbers],
            missing: instance.total_pairs(),
            steps: numbers as u64,
            random,
            listed: instance.numbers().collect(),
            is_listed: vec![true; numbers],
        };
        for &mark in &instance.pinned {
            draft.add(mark);
        }
        draft
    }

    /// Adds the other marks of a ruler that has the pinned ones.
    pub fn copy(&mut self, ruler: &[i64]) {
        for &mark in ruler {
            if self.instance.pinned.binary_search(&mark).is_err() {
                self.add(mark);
            }
        }
    }

    /// How many of the first marks must stay.
    pub fn fixed(&self) -> usize {
        if self.instance.turns_freely() { 0 } else { self.instance.pinned.len() }
    }

    /// A random index below `end`, the same on every platform.
    pub fn pick(&mut self, end: usize) -> usize {
        self.random.u32(..to_u32(end)) as usize
    }

    pub fn add(&mut self, at: i64) {
        self.steps += self.marks.len() as u64;
        for &mark in &self.marks {
            let lacking = &mut self.lacking[self.instance.number(at, mark)];
            self.missing -= u32::from(*lacking > 0);
            *lacking -= 1;
        }
        self.marks.push(at);
    }

    pub fn remove(&mut self, index: usize) -> i64 {
        let at = self.marks.remove(index);
        self.steps += self.marks.len() as u64;
        for &mark in &self.marks {
            let number = self.instance.number(at, mark);
            self.lacking[number] += 1;
            if self.lacking[number] > 0 {
                self.missing += 1;
                if !std::mem::replace(&mut self.is_listed[number], true) {
                    self.listed.push(number);
                }
            }
        }
        at
    }

    /// The worth of the open arcs from a position to the marks, or `None` if it is a mark.
    pub fn gain(&mut self, at: i64) -> Option<u32> {
        self.steps += self.marks.len() as u64;
        let mut gain = 0;
        for &mark in &self.marks {
            if mark == at {
                return None;
            }
            let number = self.instance.number(at, mark);
            gain += self.weights[number] * u32::from(self.lacking[number] > 0);
        }
        Some(gain)
    }

    /// The number of a random open arc. There must be one.
    pub fn open_arc(&mut self) -> usize {
        loop {
            let index = self.pick(self.listed.len());
            let number = self.listed[index];
            if self.lacking[number] > 0 {
                return number;
            }
            self.is_listed[number] = false;
            self.listed.swap_remove(index);
        }
    }

    /// Adds the best of the positions that lie this arc from one of `tries` marks, other than `shunned`.
    pub fn add_for_arc(&mut self, number: usize, tries: usize, shunned: Option<i64>) {
        let count = self.marks.len();
        let first = self.pick(count);
        let mut best = None;
        for index in (first..count).chain(0..first).take(tries) {
            for at in self.instance.ends(self.marks[index], self.instance.arcs[number]) {
                if let Some(gain) = self.gain(at)
                    && Some(at) != shunned
                    && best.is_none_or(|(most, _)| gain > most)
                {
                    best = Some((gain, at));
                }
            }
        }
        let at = match best {
            Some((_, at)) => at,
            None => self.free_position(),
        };
        self.add(at);
    }

    /// There is one while an arc is open, since a mark at every position measures all.
    fn free_position(&mut self) -> i64 {
        let mut sorted = self.marks.clone();
        sorted.sort_unstable();
        self.steps += sorted.len() as u64;
        let mut at = self.random.i64(0..self.instance.size);
        while sorted.binary_search(&at).is_ok() {
            at = self.instance.wrap(at + 1);
        }
        at
    }
}
