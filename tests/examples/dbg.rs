use glam::Vec3;
use surefoot_sim::*;
use surefoot_tests::bot::*;
fn main() {
    for (name, spawn) in REAL_LEVELS {
        let g = Geometry::load(format!("/work/shared/data/levels/{name}"), 1.0).unwrap();
        let l = g.bake().unwrap();
        let t = std::time::Instant::now();
        let n = match Navigation::bake(&g, &surefoot::motor::BodyTuning::DEFAULT, Vec3::Y, None) {
            Ok(n) => n,
            Err(e) => {
                println!("{name} {e}");
                continue;
            }
        };
        let e = t.elapsed();
        let b = l.level().bounds().unwrap();
        let mut s = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='640' height='640' viewBox='{} {} {} {}'><rect x='-9999' y='-9999' width='99999' height='99999' fill='white'/>",
            b.min.x,
            b.min.z,
            b.max.x - b.min.x,
            b.max.z - b.min.z
        );
        let mut r = 0;
        for p in n.polygons() {
            let m = p.iter().sum::<Vec3>() / p.len() as f32;
            let ok = n.plan(spawn, m, &l).is_some();
            r += ok as u32;
            s += &format!(
                "<polygon points='{}' fill='{}' fill-opacity='0.3' stroke='black' stroke-width='{}'/>",
                p.iter().map(|c| format!("{},{}", c.x, c.z)).collect::<Vec<_>>().join(" "),
                if ok { "green" } else { "red" },
                (b.max.x - b.min.x) / 1500.0
            );
        }
        println!("{name} {:?} {n:?} {e:?} reach {r} {:?}", b.max - b.min, t.elapsed() - e);
        std::fs::write(format!("/tmp/w/n_{name}.svg"), s + "</svg>").unwrap();
    }
}
