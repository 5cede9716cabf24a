//! `solve` and `longest`, to and from their stored forms.

mod proofs;
mod space;
