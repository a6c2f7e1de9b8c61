//! Partitions, fragments and scale layouts, as C++ CuTe prints them.

use cute_types_core::DynLayout;
use cute_types_core::tiling::{
    DynTiledCopy, DynTiledMma, Operand, Side, global_scales, scale_chunk, shared_scales,
};
use serde_json::{Map, Value, json};

use crate::spelled::{copy, copy_atom, element, extents, layout, mma_atom, try_mma};

/// A line of a file of vectors. Each field leaves it as it is read or checked.
struct Case {
    line: String,
    fields: Map<String, Value>,
}

impl Case {
    fn take(&mut self, key: &str) -> String {
        self.fields
            .remove(key)
            .unwrap()
            .as_str()
            .unwrap()
            .to_owned()
    }

    fn expect(&mut self, key: &str, found: impl ToString) {
        assert_eq!(found.to_string(), self.take(key), "{key} of {}", self.line);
    }

    fn mma(&mut self, atom: &str) -> DynTiledMma {
        let permutation = match self.fields.remove("permutation").unwrap() {
            Value::Null => "[_]".to_owned(),
            list => list.to_string().replace('"', ""),
        };
        try_mma(atom, &self.take("atom_layout"), &permutation).unwrap()
    }

    fn expect_tile(&mut self, key: &str, mma: &DynTiledMma) {
        let [m, n, k] = mma.tile();
        self.expect(key, format!("({m},{n},{k})"));
        self.expect("thr_layout_vmnk", mma.thread_layout());
    }

    fn expect_threads(
        &mut self,
        keys: &[&str],
        partition: impl Fn(usize, u32) -> (DynLayout, i64),
    ) {
        for expected in self.fields.remove("threads").unwrap().as_array().unwrap() {
            let mut found = json!({ "thread": expected["thread"] });
            for (i, &key) in keys.iter().enumerate() {
                let (values, offset) = partition(i, expected["thread"].as_u64().unwrap() as u32);
                found[key] = json!({ "layout": values.to_string(), "offset": offset });
            }
            assert_eq!(&found, expected, "{}", self.line);
        }
    }

    /// C++ CuTe sends the C of further warps along K outside the tile, against its own partitions.
    /// Such a layout must agree wherever it stays inside.
    fn expect_tv(&mut self, key: &str, mma: &DynTiledMma, operand: Operand) {
        let (found, expected) = (mma.layout_tv(operand).unwrap(), layout(&self.take(key)));
        let size: i64 = operand.axes().map(|axis| mma.tile()[axis]).iter().product();
        if expected.cosize().unwrap() <= size {
            return assert_eq!(found, expected, "{key} of {}", self.line);
        }
        assert!(operand == Operand::C && mma.thread_layout().mode(3).size() > 1);
        assert_eq!(
            (found.size(), found.cosize().unwrap()),
            (expected.size(), size)
        );
        assert!(
            (0..found.size())
                .all(|i| expected.get(i) >= Some(size) || found.get(i) == expected.get(i))
        );
    }

    fn tiled_mma(&mut self) {
        let atom = self.take("atom");
        let mma = self.mma(&atom);
        self.expect_tile("tile_mnk", &mma);
        let keys = ["a", "b", "c"];
        let tiles = keys.map(|key| layout(&self.take(&format!("tile_{key}"))));
        for ((key, operand), tile) in keys.iter().zip(Operand::ALL).zip(&tiles) {
            self.expect_tv(&format!("tv_{key}"), &mma, operand);
            let key = format!("fragment_{key}");
            if self.fields.contains_key(&key) {
                self.expect(&key, mma.fragment(operand, tile).unwrap());
            }
        }
        self.expect_threads(&keys, |i, thread| {
            mma.partition(Operand::ALL[i], &tiles[i], thread).unwrap()
        });
    }

    fn expect_copy(&mut self, copy: &DynTiledCopy, tile: &DynLayout) {
        let sides = [Side::Source, Side::Destination];
        self.expect("tiler_mn", copy.tiler());
        self.expect("tv", copy.reference_tv());
        self.expect("tv_s", copy.layout_tv(Side::Source));
        self.expect("tv_d", copy.layout_tv(Side::Destination));
        self.expect_threads(&["s", "d"], |i, thread| {
            copy.partition(sides[i], tile, thread).unwrap()
        });
    }

    fn tiled_copy(&mut self) {
        let [atom, of, threads, values, tile] =
            ["atom", "elem", "thr_layout", "val_layout", "tile"].map(|key| self.take(key));
        self.expect_copy(
            &copy(&atom, &of, &threads, &values).unwrap(),
            &layout(&tile),
        );
    }

    fn copy_for_mma(&mut self) {
        let [atom, of, name, mma, tile] =
            ["atom", "elem", "operand", "mma_atom", "tile"].map(|key| self.take(key));
        let (mma, tile) = (self.mma(&mma), layout(&tile));
        let operand = Operand::ALL
            .into_iter()
            .find(|operand| operand.name() == name)
            .unwrap();
        let copy = DynTiledCopy::for_mma(&copy_atom(&atom), element(&of), &mma, operand).unwrap();
        self.expect_copy(&copy, &tile);
        if self.fields.contains_key("fragment") {
            let fragment = mma.fragment(operand, &tile).unwrap();
            self.expect("fragment", fragment);
            self.expect("retiled", copy.retile(&fragment).unwrap());
        }
    }

    fn vector(&mut self) -> i64 {
        self.fields.remove("sf_vec_size").unwrap().as_i64().unwrap()
    }

    fn global_scales(&mut self) {
        let (vector, [m, n, k]) = (self.vector(), extents(&self.take("problem_mnk")));
        self.expect("sf_atom", scale_chunk(vector).unwrap());
        self.expect("sfa", global_scales(vector, m, k).unwrap());
        self.expect("sfb", global_scales(vector, n, k).unwrap());
    }

    fn shared_scales(&mut self) {
        let (name, tile) = (self.take("atom"), extents(&self.take("tile_mnk")));
        let atom = mma_atom(&name);
        assert_eq!(atom.scaling.unwrap().vector, self.vector());
        self.expect("sfa", shared_scales(&atom, Operand::Sfa, tile).unwrap());
        self.expect("sfb", shared_scales(&atom, Operand::Sfb, tile).unwrap());
        if self.fields.contains_key("atom_layout") {
            let mma = self.mma(&name);
            self.expect_tile("mma_tile_mnk", &mma);
            self.expect("tv_sfa", mma.layout_tv(Operand::Sfa).unwrap());
            self.expect("tv_sfb", mma.layout_tv(Operand::Sfb).unwrap());
        }
    }
}

fn check(mut fields: Map<String, Value>) {
    fields.remove("source");
    let mut case = Case {
        line: Value::from(fields.clone()).to_string(),
        fields,
    };
    match case.take("kind").as_str() {
        "tiled_mma" => case.tiled_mma(),
        "tiled_copy" => case.tiled_copy(),
        "tiled_copy_for_mma" => case.copy_for_mma(),
        "sf_gmem" => case.global_scales(),
        "sf_smem_sm100" | "sf_smem_sm120" => case.shared_scales(),
        kind => panic!("no test reads {kind}"),
    }
    assert!(case.fields.is_empty(), "unchecked: {:?}", case.fields);
}

#[test]
fn the_vectors_hold() {
    cute_types_vectors::read("partitions")
        .into_iter()
        .for_each(check);
}

/// These values come from the C++ CuTe of CUTLASS 4.2.
#[test]
fn fragments_and_retilings_are_those_of_cpp() {
    for line in include_str!("fragments.jsonl").lines() {
        check(serde_json::from_str(line).unwrap());
    }
}
