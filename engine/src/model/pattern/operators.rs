//! `|`, `&`, `^` and `-` for patterns and references to them.

use std::borrow::Borrow;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::{Combine, Pattern};

macro_rules! operator {
    ($trait:ident, $method:ident, $how:ident) => {
        impl<Other: Borrow<Pattern>> $trait<Other> for &Pattern {
            type Output = Pattern;

            fn $method(self, other: Other) -> Pattern {
                self.combine(Combine::$how, other.borrow())
            }
        }

        impl<Other: Borrow<Pattern>> $trait<Other> for Pattern {
            type Output = Pattern;

            fn $method(self, other: Other) -> Pattern {
                (&self).$method(other)
            }
        }
    };
}

operator!(BitOr, bitor, Or);
operator!(BitAnd, bitand, And);
operator!(BitXor, bitxor, Xor);
operator!(Sub, sub, AndNot);
