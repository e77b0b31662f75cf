//! Lets the recorded oracle build where nothing can be loaded.

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;
use std::path::Path;

use crate::Error;
use crate::death::Role;
use crate::executable::Executable;

pub(crate) enum Patch {}

impl Patch {
    pub unsafe fn toggle_all(_: &mut [&mut Self]) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) enum Image {}

impl Image {
    pub unsafe fn load(_: &Path, _: &Executable, _: &[&str]) -> Result<Self, Error> {
        Err(Error::Unsupported)
    }

    pub unsafe fn name_faults<'a>(&self, _: impl Iterator<Item = (Range<u64>, &'a str, Role)>) {
        match *self {}
    }

    pub unsafe fn redirect_imports(&mut self, _: &[u64], _: usize) -> io::Result<()> {
        match *self {}
    }

    pub unsafe fn link(&self, _: usize, _: &[(u64, u64)]) -> io::Result<()> {
        match *self {}
    }

    pub unsafe fn jump(&self, _: Range<u64>, _: usize) -> io::Result<Patch> {
        match *self {}
    }

    pub unsafe fn set_probes(&mut self, _: &BTreeSet<u64>) -> io::Result<()> {
        match *self {}
    }

    pub unsafe fn take_hits(&mut self) -> io::Result<Vec<u64>> {
        match *self {}
    }

    pub fn snapshot(&mut self) -> io::Result<()> {
        match *self {}
    }

    pub fn changed_bytes(&mut self) -> Vec<usize> {
        match *self {}
    }

    pub fn restore(&mut self) {
        match *self {}
    }
}

pub(crate) unsafe fn in_fork(_: impl FnOnce() -> bool) -> bool {
    false
}
