//! `solve` on a circle, to and from its stored forms.

mod proof;
mod space;

const MISFIT: &str = "the stored search does not fit its circle";
