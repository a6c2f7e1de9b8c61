//! The vectors of atoms and partitions, as blocks that assert on types.

use cute_types_core::DynLayout;
use cute_types_vectors::read;
use serde_json::Value;

use crate::write;

/// The field `key` of a case, or nothing.
fn field<'a>(case: &'a Value, key: &str) -> &'a str {
    case[key].as_str().unwrap_or_default()
}

/// Asserts that each type is the layout or shape in its field, where the case has that field.
fn equalities(case: &Value, pairs: &[(&str, &str)]) -> String {
    let present = pairs.iter().filter(|(key, _)| case[key].is_string());
    present
        .map(|(key, ty)| {
            format!(
                "{{ type Found = {ty}; assert_layout_eq!(Found, {}); }}\n",
                field(case, key)
            )
        })
        .collect()
}

fn atom(case: &Value) -> String {
    let name = field(case, "name");
    let (kind, pairs): (_, &[_]) = match case["src"].is_string() {
        true => (
            "CopyAtom",
            &[
                ("thr_id", "ThreadIds"),
                ("src", "Source"),
                ("dst", "Destination"),
                ("ref", "Reference"),
            ],
        ),
        false => (
            "MmaAtom",
            &[
                ("shape_mnk", "Shape"),
                ("thr_id", "ThreadIds"),
                ("a", "LayoutA"),
                ("b", "LayoutB"),
                ("c", "LayoutC"),
                ("sfa", "LayoutSfa"),
                ("sfb", "LayoutSfb"),
            ],
        ),
    };
    let checks = pairs
        .iter()
        .map(|(key, item)| equalities(case, &[(key, &format!("<Atom as {kind}>::{item}"))]));
    format!(
        "{{ type Atom = atom!({name});\n{} {name:?} }},\n",
        checks.collect::<String>()
    )
}

fn tiled_mma(case: &Value, atom: &str) -> String {
    let permutation = match case["permutation"].as_array() {
        Some(entries) => {
            let entries: Vec<_> = entries
                .iter()
                .map(|entry| entry.as_str().unwrap_or("_"))
                .collect();
            format!(", [{}]", entries.join(","))
        }
        None => String::new(),
    };
    format!(
        "type Mma = tiled_mma!({}, {}{permutation});\n",
        field(case, atom),
        field(case, "atom_layout")
    )
}

/// Asserts on each listed thread's part of a tile. `part` spells it, from the thread's index.
fn parts(case: &Value, key: &str, part: impl Fn(&Value) -> String) -> String {
    let threads = case["threads"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|thread| thread[key].is_object());
    let check = |thread: &Value| {
        format!(
            "assert_part({}, {}, {});\n",
            part(&thread["thread"]),
            thread[key]["layout"],
            thread[key]["offset"]
        )
    };
    threads.map(check).collect()
}

fn of_mma(case: &Value, key: &str) -> String {
    let tile = field(case, &format!("tile_{key}"));
    parts(case, key, |index| {
        format!(
            "offsets(Mma::thread({index}).unwrap().partition_{key}(Tensor::counting(constant!({tile}))))"
        )
    })
}

/// C++ CuTe also partitions tiles that it could not vectorise, which `partition_source` refuses, so
/// these go through the types.
fn of_copy(case: &Value, key: &str, side: &str) -> String {
    let tile = field(case, "tile");
    parts(case, key, |index| {
        format!("share::<Copy, role::{side}, layout!({tile})>({index})")
    })
}

fn partition(case: &Value) -> String {
    let mma_layouts = [
        ("thr_layout_vmnk", "<Mma as IsTiledMma>::ThreadLayout"),
        ("tv_a", "<Mma as IsTiledMma>::LayoutTv<role::A>"),
        ("tv_b", "<Mma as IsTiledMma>::LayoutTv<role::B>"),
        ("tv_c", "<Mma as IsTiledMma>::LayoutTv<role::C>"),
        ("tv_sfa", "<Mma as IsTiledMma>::LayoutTv<role::Sfa>"),
        ("tv_sfb", "<Mma as IsTiledMma>::LayoutTv<role::Sfb>"),
    ];
    let copy = |declaration: String| {
        let layouts = [
            ("tiler_mn", "<Copy as IsTiledCopy>::Tiler"),
            ("tv", "<Copy as IsTiledCopy>::ReferenceTv"),
            ("tv_s", "<Copy as IsTiledCopy>::LayoutTv<role::Source>"),
            ("tv_d", "<Copy as IsTiledCopy>::LayoutTv<role::Destination>"),
        ];
        let sides = of_copy(case, "s", "Source") + &of_copy(case, "d", "Destination");
        declaration + &equalities(case, &layouts) + &sides
    };
    let (atom, element) = (field(case, "atom"), field(case, "elem"));
    let tile: Vec<_> = [field(case, "tile_mnk"), field(case, "problem_mnk")]
        .concat()
        .split(['(', ',', ')'])
        .map(str::to_owned)
        .collect();
    let shared_scales = || {
        let scales = |operand| {
            format!(
                "layout!(shared_scales({atom}, {operand}, {}))",
                tile[1..4].join(", ")
            )
        };
        equalities(case, &[("sfa", &scales("SFA")), ("sfb", &scales("SFB"))])
    };
    let body = match field(case, "kind") {
        "tiled_mma" => {
            let operands = ["a", "b", "c"].map(|key| of_mma(case, key));
            // With warps along K, C++ CuTe's layout of C runs past its tile, and ours repeats it.
            let splits_k = field(case, "atom_layout")
                .parse::<DynLayout>()
                .unwrap()
                .mode(2)
                .size()
                > 1;
            let layouts: Vec<_> = mma_layouts
                .into_iter()
                .filter(|(key, _)| !(splits_k && *key == "tv_c"))
                .collect();
            tiled_mma(case, "atom") + &equalities(case, &layouts) + &operands.concat()
        }
        "tiled_copy" => copy(format!(
            "type Copy = tiled_copy!({atom}, {element}, {}, {});\n",
            field(case, "thr_layout"),
            field(case, "val_layout")
        )),
        "tiled_copy_for_mma" => copy(format!(
            "{}type Copy = mma_copy!({atom}, {element}, Mma, {});\n",
            tiled_mma(case, "mma_atom"),
            field(case, "operand")
        )),
        "sf_gmem" => {
            let vector = &case["sf_vec_size"];
            let scales =
                |rows: &str| format!("layout!(global_scales({vector}, {rows}, {}))", tile[3]);
            equalities(
                case,
                &[
                    ("sf_atom", &format!("layout!(scale_chunk({vector}))")),
                    ("sfa", &scales(&tile[1])),
                    ("sfb", &scales(&tile[2])),
                ],
            )
        }
        "sf_smem_sm100" => shared_scales(),
        "sf_smem_sm120" => {
            tiled_mma(case, "atom") + &equalities(case, &mma_layouts) + &shared_scales()
        }
        other => panic!("no test for the kind {other}"),
    };
    format!("|| {{\n{body}}},\n")
}

pub fn write_all() {
    write("atoms", read::<Value>("atoms").iter().map(atom));
    write(
        "partitions",
        read::<Value>("partitions").iter().map(partition),
    );
}
