; ModuleID = "map"
target triple = "aarch64-unknown-linux-gnu"
target datalayout = ""

define void @"map"(ptr %"samples", i64 %"count", float %"scale") nounwind
{
entry:
  %"at" = alloca i64
  %".5" = mul i64 %"count", 4
  store i64 0, i64* %"at"
  %".7" = load i64, i64* %"at"
  %".8" = icmp slt i64 %".7", %".5"
  br i1 %".8", label %"at.body", label %"at.end"
at.body:
  %".10" = load i64, i64* %"at"
  %".11" = getelementptr i8, ptr %"samples", i64 %".10"
  %".12" = getelementptr i8, ptr %"samples", i64 %".10"
  %".13" = load <4 x float>, ptr %".12", align 1
  %".14" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %"scale", i32 0
  %".15" = shufflevector <4 x float> %".14", <4 x float> %".14", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".16" = fmul contract <4 x float> %".13", %".15"
  %".17" = fcmp oeq <4 x float> %".16", %".16"
  %".18" = select  <4 x i1> %".17", <4 x float> %".16", <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>
  %".19" = fcmp ogt <4 x float> %".18", <float              0x0, float              0x0, float              0x0, float              0x0>
  %".20" = select  <4 x i1> %".19", <4 x float> %".18", <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>
  %".21" = fcmp olt <4 x float> %".20", <float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000>
  %".22" = select  <4 x i1> %".21", <4 x float> %".20", <4 x float> <float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000>
  %".23" = fmul contract <4 x float> %".22", <float 0x4029d70a40000000, float 0x4029d70a40000000, float 0x4029d70a40000000, float 0x4029d70a40000000>
  %".24" = bitcast <4 x float> %".22" to <4 x i32>
  %".25" = sub <4 x i32> %".24", <i32 1060439283, i32 1060439283, i32 1060439283, i32 1060439283>
  %".26" = ashr <4 x i32> %".25", <i32 23, i32 23, i32 23, i32 23>
  %".27" = shl <4 x i32> %".26", <i32 23, i32 23, i32 23, i32 23>
  %".28" = sub <4 x i32> %".24", %".27"
  %".29" = bitcast <4 x i32> %".28" to <4 x float>
  %".30" = fsub contract <4 x float> %".29", <float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000>
  %".31" = fadd contract <4 x float> %".29", <float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000>
  %".32" = fdiv contract <4 x float> %".30", %".31"
  %".33" = fmul contract <4 x float> %".32", %".32"
  %".34" = fmul contract <4 x float> <float 0x3fd484b140000000, float 0x3fd484b140000000, float 0x3fd484b140000000, float 0x3fd484b140000000>, %".33"
  %".35" = fadd contract <4 x float> %".34", <float 0x3fda617620000000, float 0x3fda617620000000, float 0x3fda617620000000, float 0x3fda617620000000>
  %".36" = fmul contract <4 x float> %".35", %".33"
  %".37" = fadd contract <4 x float> %".36", <float 0x3fe2776c60000000, float 0x3fe2776c60000000, float 0x3fe2776c60000000, float 0x3fe2776c60000000>
  %".38" = fmul contract <4 x float> %".37", %".33"
  %".39" = fadd contract <4 x float> %".38", <float 0x3feec709e0000000, float 0x3feec709e0000000, float 0x3feec709e0000000, float 0x3feec709e0000000>
  %".40" = fmul contract <4 x float> %".39", %".33"
  %".41" = fadd contract <4 x float> %".40", <float 0x4007154760000000, float 0x4007154760000000, float 0x4007154760000000, float 0x4007154760000000>
  %".42" = fmul contract <4 x float> %".32", %".41"
  %".43" = sitofp <4 x i32> %".26" to <4 x float>
  %".44" = fadd contract <4 x float> %".42", %".43"
  %".45" = fmul contract <4 x float> %".44", <float 0x3fdaaaaaa0000000, float 0x3fdaaaaaa0000000, float 0x3fdaaaaaa0000000, float 0x3fdaaaaaa0000000>
  %".46" = fcmp ogt <4 x float> %".45", <float 0xc05fc00000000000, float 0xc05fc00000000000, float 0xc05fc00000000000, float 0xc05fc00000000000>
  %".47" = select  <4 x i1> %".46", <4 x float> %".45", <4 x float> <float 0xc05fc00000000000, float 0xc05fc00000000000, float 0xc05fc00000000000, float 0xc05fc00000000000>
  %".48" = fcmp olt <4 x float> %".47", <float 0x4060200000000000, float 0x4060200000000000, float 0x4060200000000000, float 0x4060200000000000>
  %".49" = select  <4 x i1> %".48", <4 x float> %".47", <4 x float> <float 0x4060200000000000, float 0x4060200000000000, float 0x4060200000000000, float 0x4060200000000000>
  %".50" = call <4 x float> @"llvm.rint.v4f32"(<4 x float> %".49")
  %".51" = fcmp olt <4 x float> %".50", <float 0x405fc00000000000, float 0x405fc00000000000, float 0x405fc00000000000, float 0x405fc00000000000>
  %".52" = select  <4 x i1> %".51", <4 x float> %".50", <4 x float> <float 0x405fc00000000000, float 0x405fc00000000000, float 0x405fc00000000000, float 0x405fc00000000000>
  %".53" = fptosi <4 x float> %".52" to <4 x i32>
  %".54" = add <4 x i32> %".53", <i32 127, i32 127, i32 127, i32 127>
  %".55" = shl <4 x i32> %".54", <i32 23, i32 23, i32 23, i32 23>
  %".56" = bitcast <4 x i32> %".55" to <4 x float>
  %".57" = fsub contract <4 x float> %".49", %".52"
  %".58" = fmul contract <4 x float> <float 0x3eeffcbfc0000000, float 0x3eeffcbfc0000000, float 0x3eeffcbfc0000000, float 0x3eeffcbfc0000000>, %".57"
  %".59" = fadd contract <4 x float> %".58", <float 0x3f24309120000000, float 0x3f24309120000000, float 0x3f24309120000000, float 0x3f24309120000000>
  %".60" = fmul contract <4 x float> %".59", %".57"
  %".61" = fadd contract <4 x float> %".60", <float 0x3f55d87fe0000000, float 0x3f55d87fe0000000, float 0x3f55d87fe0000000, float 0x3f55d87fe0000000>
  %".62" = fmul contract <4 x float> %".61", %".57"
  %".63" = fadd contract <4 x float> %".62", <float 0x3f83b2ab60000000, float 0x3f83b2ab60000000, float 0x3f83b2ab60000000, float 0x3f83b2ab60000000>
  %".64" = fmul contract <4 x float> %".63", %".57"
  %".65" = fadd contract <4 x float> %".64", <float 0x3fac6b08e0000000, float 0x3fac6b08e0000000, float 0x3fac6b08e0000000, float 0x3fac6b08e0000000>
  %".66" = fmul contract <4 x float> %".65", %".57"
  %".67" = fadd contract <4 x float> %".66", <float 0x3fcebfbe00000000, float 0x3fcebfbe00000000, float 0x3fcebfbe00000000, float 0x3fcebfbe00000000>
  %".68" = fmul contract <4 x float> %".67", %".57"
  %".69" = fadd contract <4 x float> %".68", <float 0x3fe62e4300000000, float 0x3fe62e4300000000, float 0x3fe62e4300000000, float 0x3fe62e4300000000>
  %".70" = fmul contract <4 x float> %".69", %".57"
  %".71" = fadd contract <4 x float> %".70", <float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000, float 0x3ff0000000000000>
  %".72" = fmul contract <4 x float> %".71", %".56"
  %".73" = fmul contract <4 x float> %".72", <float 0x3ff0e147a0000000, float 0x3ff0e147a0000000, float 0x3ff0e147a0000000, float 0x3ff0e147a0000000>
  %".74" = fadd contract <4 x float> %".73", <float 0xbfac28f5c0000000, float 0xbfac28f5c0000000, float 0xbfac28f5c0000000, float 0xbfac28f5c0000000>
  %".75" = fcmp ole <4 x float> %".22", <float 0x3f69a5c380000000, float 0x3f69a5c380000000, float 0x3f69a5c380000000, float 0x3f69a5c380000000>
  %".76" = select  <4 x i1> %".75", <4 x float> %".23", <4 x float> %".74"
  store <4 x float> %".76", ptr %".11", align 1
  %".78" = load i64, i64* %"at"
  %".79" = add i64 %".78", 16
  store i64 %".79", i64* %"at"
  %".81" = load i64, i64* %"at"
  %".82" = icmp slt i64 %".81", %".5"
  br i1 %".82", label %"at.body", label %"at.end"
at.end:
  ret void
}

declare <4 x float> @"llvm.rint.v4f32"(<4 x float> %".1")
