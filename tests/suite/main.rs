//! The machine, the listings and the two front ends, used as a person would use them.
//!
//! A test that needs something from outside the project is ignored unless it is asked for.

mod command_line;
mod editors;
mod games;
mod layers;
mod library;
mod listings;
mod machine;
mod microsoft;
mod model_128k;
mod other_tools;
mod pictures;
mod public_programs;
mod support;
mod tapes;
mod timex;
mod window;
