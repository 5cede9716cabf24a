//! What the store asks of a kind of search. Loading fails with the cause in words.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::search::frontier::Entry;
use crate::search::proof::{Job, Proof};
use crate::search::space::Space;

pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

pub trait Plain: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> Plain for T {}

/// What the user asked for. A file belongs to a run if its subject, once loaded, equals the run's; so a
/// rule that an old file does not mention takes its default.
pub trait Subject: Clone + PartialEq {
    const COMMAND: &'static str;
    type Proof: Proof<Space: StoredSpace>;
    type Form: Plain;
    type State: Plain;

    fn store(&self) -> Self::Form;
    fn load(form: Self::Form) -> Result<Self, String>;

    fn store_proof(proof: &Self::Proof) -> Self::State;
    fn load_proof(&self, state: Self::State) -> Result<Self::Proof, String>;

    fn load_space(&self, form: <SpaceOf<Self> as StoredSpace>::Form) -> Result<SpaceOf<Self>, String>;
}

pub type SpaceOf<S> = <<S as Subject>::Proof as Job>::Space;

pub trait StoredSpace: Space {
    type Form: Plain;
    type RecordForm: Plain;
    type FoundForm: Plain;

    fn store(&self) -> Self::Form;

    fn store_record(record: &Self::Record) -> Self::RecordForm;
    /// They come together so that records of an engine that is gone can give way to a new search.
    fn load_records(&self, open: Vec<Entry<Self::RecordForm>>) -> Result<Vec<Entry<Self::Record>>, String>;

    fn store_found(found: &Self::Found) -> Self::FoundForm;
    fn load_found(form: Self::FoundForm) -> Self::Found;
}
