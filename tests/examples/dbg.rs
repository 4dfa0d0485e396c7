//! x
use surefoot_sim::*;
use surefoot_tests::bot::*;
fn main(){
 for (name,_) in REAL_LEVELS { let g=Geometry::load(format!("/work/shared/data/levels/{name}"),1.0).unwrap(); std::fs::write(format!("/tmp/w/{name}.bin"),g.solid().flatten().flat_map(|c|c.to_array()).flat_map(f32::to_le_bytes).collect::<Vec<_>>()).unwrap(); println!("{:?}",surefoot::world::World::tags(&g.bake().unwrap()));}
 std::fs::write("/tmp/w/course.level",course::geometry().bake().unwrap().as_bytes()).unwrap();
}
