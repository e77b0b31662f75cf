//! A generator builds a whole case from a single number. Nested `proptest` strategies would cost more
//! than running the case.

use dune_engine::Item;
use rand_core::{Rng, SeedableRng};
use rand_xorshift::XorShiftRng;

use super::scene::Scene;
use crate::cases::{Case, Mod};

#[derive(Clone, Copy, Debug)]
pub struct Generator(pub fn(&mut Scene));

impl Generator {
    pub fn build(self, number: u64) -> Case {
        let mut scene = Scene::new(number);
        self.0(&mut scene);
        scene.into_case()
    }

    /// One case of a seeded campaign. It depends on nothing else, so any job can make any case.
    pub fn case(self, seed: u64, index: u64) -> Case {
        let key = xxhash_rust::xxh3::xxh3_128_with_seed(&index.to_le_bytes(), seed);
        self.build(XorShiftRng::from_seed(key.to_le_bytes()).next_u64())
    }
}

impl Scene {
    /// A case whose only replaced figures are a mod's, and which leans to that mod's thresholds.
    pub fn modded_case(
        number: u64,
        figures: Option<&Mod>,
        generate: impl FnOnce(&mut Self),
    ) -> Case {
        let mut scene = Self::new(number);
        if let Some(figures) = figures {
            // A type that has an entry is given no random figures.
            scene.world.figures = Item::all().map(|item| (item, Default::default())).collect();
            scene.world.figures.extend(figures.clone());
        }
        generate(&mut scene);
        figures.into_iter().for_each(|figures| scene.world.figures.clone_from(figures));
        scene.into_case()
    }
}
