//! What the store asks of a kind of search. Loading fails with the cause in words.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::search::proof::{Job, Proof};
use crate::search::space::Space;

pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// A stored form.
pub trait PlainData: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> PlainData for T {}

/// What the user asked for. A file belongs to a run if its subject, once loaded, equals the run's; so a
/// rule that an old file does not mention takes its default.
pub trait Subject: Clone + PartialEq {
    /// Names the kind in files and tasks.
    const COMMAND: &'static str;
    type Proof: Proof<Space: StoredSpace>;
    /// The stored form of the subject itself.
    type Form: PlainData;
    /// The stored form of its proof.
    type State: PlainData;

    fn store(&self) -> Self::Form;
    fn load(form: Self::Form) -> Result<Self, String>;

    fn store_proof(proof: &Self::Proof) -> Self::State;
    fn load_proof(&self, state: Self::State) -> Result<Self::Proof, String>;

    fn load_space(&self, form: <SpaceOf<Self> as StoredSpace>::Form) -> Result<SpaceOf<Self>, String>;
}

pub type SpaceOf<S> = <<S as Subject>::Proof as Job>::Space;
pub type OutcomeOf<S> = <<S as Subject>::Proof as Proof>::Outcome;

pub trait StoredSpace: Space {
    type Form: PlainData;
    type RecordForm: PlainData;
    type FoundForm: PlainData;

    fn store(&self) -> Self::Form;

    fn store_record(record: &Self::Record) -> Self::RecordForm;
    /// Refuses a record that this space could not search.
    fn load_record(&self, form: Self::RecordForm) -> Result<Self::Record, String>;

    fn store_found(found: &Self::Found) -> Self::FoundForm;
    fn load_found(form: Self::FoundForm) -> Self::Found;
}
