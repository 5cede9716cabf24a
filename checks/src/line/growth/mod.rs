mod capacity;
mod packing;
