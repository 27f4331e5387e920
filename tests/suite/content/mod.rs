mod faults;
mod lint;
mod saved_differently;
mod sprites;
