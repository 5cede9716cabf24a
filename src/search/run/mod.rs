//! Works off a frontier, on this machine's threads or on a cluster.

pub mod cluster;
pub mod estimate;
pub mod observer;
pub mod threads;
