//! The algorithms and the instruction sets, by name.

use strum::{Display, IntoStaticStr, VariantArray};

/// A way to run a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Algorithm {
    /// Every cell of a board in every generation. It is the fastest on a busy board, and serves rules of two
    /// states and range 1.
    Dense,
    /// Small tiles that sleep while nothing changes. It is the fastest on chaos in the plane and on a quiet board, and
    /// serves every rule and surface.
    Tiles,
    /// Remembers the future of every square it has seen. It is the fastest on regular patterns and very long runs, and
    /// serves rules of range 1 on the plane.
    HashLife,
    /// HashLife that keeps opposite streams of spaceships apart. It is the fastest where such streams pass each other,
    /// as in a Demonoid, and serves rules of two states and range 1 on the plane.
    StreamLife,
}

/// An instruction set for the kernel. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Simd {
    /// Plain 64-bit words, on any processor.
    Portable,
    /// 256 bits, on x86-64.
    Avx2,
    /// 512 bits, on x86-64.
    Avx512,
    /// 128 bits, on 64-bit Arm.
    Neon,
}
