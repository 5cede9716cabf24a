//! Keeps a worker's tables from one task to the next.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::search::space::Space;

/// Tables may be large. This many let two searches share a cluster.
const MAX_SPACES: usize = 2;

/// A space of any kind, once some thread has built its tables.
type SharedSpace = Arc<OnceLock<Box<dyn Any + Send + Sync>>>;

struct Cached {
    key: String,
    space: SharedSpace,
}

/// The spaces of the latest tasks, the very latest last.
pub struct SpaceCache(Mutex<Vec<Cached>>);

impl SpaceCache {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// `space` with whole tables. Equal keys must mean equal spaces. Of several threads only one builds.
    pub fn with_tables<S: Space>(&self, key: String, mut space: S) -> S {
        let shared = self.find_or_add(key);
        let built = shared.get_or_init(|| {
            while !space.build_tables() {}
            Box::new(space)
        });
        built.downcast_ref::<S>().expect("a key names its kind of search").clone()
    }

    fn find_or_add(&self, key: String) -> SharedSpace {
        let mut cache = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let space = match cache.iter().position(|cached| cached.key == key) {
            Some(index) => cache.remove(index).space,
            None => SharedSpace::default(),
        };
        if cache.len() == MAX_SPACES {
            cache.remove(0);
        }
        cache.push(Cached { key, space: Arc::clone(&space) });
        space
    }
}
