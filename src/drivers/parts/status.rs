//! How a call on a split search ended.

/// How [`split`](crate::split) or [`work`](crate::work) ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartStatus {
    pub(super) reason: Option<&'static str>,
    pub(super) work: u64,
}

impl PartStatus {
    /// False if it was stopped. The same call of `work` then goes on; `split` starts over.
    pub fn is_finished(self) -> bool {
        self.reason.is_none()
    }

    /// For people: why it stopped.
    pub fn reason(self) -> Option<&'static str> {
        self.reason
    }

    /// The steps that this call took, in the unit of [`Options::work_limit`](crate::Options::work_limit).
    pub fn work(self) -> u64 {
        self.work
    }
}
