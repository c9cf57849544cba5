(module
  (func (export "f") (param v128) (result v128 v128)
    (f64x2.relaxed_madd (local.get 0) (local.get 0) (v128.const f64x2 1 1))
    (f64x2.relaxed_nmadd (local.get 0) (local.get 0) (v128.const f64x2 1 1))))
(assert_return (invoke "f" (v128.const f64x2 2 3)) (v128.const f64x2 5 10) (v128.const f64x2 -3 -8))
