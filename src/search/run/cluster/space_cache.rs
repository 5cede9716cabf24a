//! Keeps a worker's tables from one task to the next.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::search::space::Space;

/// Tables may be large. This many let two searches share a cluster.
const ROOM: usize = 2;

type Place = Arc<OnceLock<Box<dyn Any + Send + Sync>>>;

/// The spaces of the latest tasks, the very latest last.
pub struct SpaceCache(Mutex<Vec<(String, Place)>>);

impl SpaceCache {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// `space` with whole tables. Equal keys must mean equal spaces. Of several threads only one builds.
    pub fn with_tables<S: Space>(&self, key: String, mut space: S) -> S {
        let place = self.place(key);
        let kept = place.get_or_init(|| {
            while !space.build_tables() {}
            Box::new(space)
        });
        kept.downcast_ref::<S>().expect("a key names its kind of search").clone()
    }

    fn place(&self, key: String) -> Place {
        let mut places = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = places.extract_if(.., |(other, _)| *other == key).next().unwrap_or_default().1;
        if places.len() == ROOM {
            places.remove(0);
        }
        places.push((key, Arc::clone(&place)));
        place
    }
}
