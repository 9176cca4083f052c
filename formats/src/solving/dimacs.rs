//! The input of SAT solvers. See <https://satcompetition.github.io/2024/benchmarks.html>.

use std::io::{BufWriter, Write};

use lifeboard_engine::solve::Cnf;

use crate::error::Error;

/// Writes clauses. Above them, a comment `c cell X Y LITERAL` tells how to read each cell from a solution.
pub fn write_dimacs(cnf: &Cnf, out: impl Write) -> Result<(), Error> {
    let mut out = BufWriter::new(out);
    for (cell, literal) in cnf.cells() {
        writeln!(out, "c cell {} {} {literal}", cell.x, cell.y)?;
    }
    writeln!(out, "p cnf {} {}", cnf.variables(), cnf.clauses().count())?;
    for clause in cnf.clauses() {
        clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
        writeln!(out, "0")?;
    }
    Ok(out.flush()?)
}
