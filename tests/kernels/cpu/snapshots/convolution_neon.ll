define void @"convolve"(ptr %"job", ptr %"scratch", i64 %"layer", i64 %"top", i64 %"bottom") nounwind
{
entry:
  %"group.1" = alloca i64
  %"y.1" = alloca i64
  %"group" = alloca i64
  %"y" = alloca i64
  %"patch.2" = alloca i64
  %"patch.1" = alloca i64
  %"fetches" = alloca i64
  %"block" = alloca i64
  %".7" = getelementptr i8, ptr %"job", i64 0
  %".8" = getelementptr i8, ptr %".7", i64 120
  %"layers" = load ptr, ptr %".8"
  %".9" = mul i64 %"layer", 160
  %".10" = getelementptr i8, ptr %"layers", i64 %".9"
  %".11" = mul i64 %"layer", 32
  %".12" = getelementptr i8, ptr %"scratch", i64 %".11"
  %".13" = getelementptr i8, ptr %".10", i64 40
  %"patch" = load i64, ptr %".13"
  %".14" = getelementptr i8, ptr %".12", i64 16
  %"left" = load i64, ptr %".14"
  %".15" = getelementptr i8, ptr %".10", i64 32
  %"pooled" = load i64, ptr %".15"
  %".16" = shl i64 %"left", %"pooled"
  %".17" = getelementptr i8, ptr %".12", i64 24
  %"right" = load i64, ptr %".17"
  %".18" = getelementptr i8, ptr %".10", i64 32
  %"pooled.1" = load i64, ptr %".18"
  %".19" = shl i64 %"right", %"pooled.1"
  %".20" = sub i64 %".19", %".16"
  %".21" = udiv i64 %".20", %"patch"
  %".22" = sub i64 %"bottom", %"top"
  %".23" = getelementptr i8, ptr %".10", i64 32
  %"pooled.2" = load i64, ptr %".23"
  %".24" = shl i64 %".22", %"pooled.2"
  %".25" = udiv i64 %".24", %"patch"
  %".26" = mul i64 %".21", %".25"
  %".27" = add i64 %".26", 24
  %".28" = sub i64 %".27", 1
  %".29" = udiv i64 %".28", 24
  store i64 0, i64* %"block"
  %".31" = load i64, i64* %"block"
  %".32" = icmp slt i64 %".31", %".29"
  br i1 %".32", label %"block.body", label %"block.end"
block.body:
  %".34" = load i64, i64* %"block"
  %".35" = mul i64 %".26", %".34"
  %".36" = udiv i64 %".35", %".29"
  %".37" = add i64 %".34", 1
  %".38" = mul i64 %".26", %".37"
  %".39" = udiv i64 %".38", %".29"
  store i64 0, i64* %"fetches"
  store i64 %".36", i64* %"patch.1"
  %".42" = load i64, i64* %"patch.1"
  %".43" = icmp slt i64 %".42", %".39"
  br i1 %".43", label %"while.body", label %"while.end"
block.end:
  %".243" = getelementptr i8, ptr %".12", i64 16
  %"left.1" = load i64, ptr %".243"
  %".244" = icmp sle i64 %"left.1", 0
  %".245" = getelementptr i8, ptr %".12", i64 24
  %"right.1" = load i64, ptr %".245"
  %".246" = getelementptr i8, ptr %".10", i64 120
  %"width" = load i64, ptr %".246"
  %".247" = icmp sge i64 %"right.1", %"width"
  %".248" = getelementptr i8, ptr %".10", i64 120
  %"width.1" = load i64, ptr %".248"
  br i1 %".244", label %"block.end.if", label %"block.end.endif"
while.body:
  %".45" = load i64, i64* %"patch.1"
  %".46" = urem i64 %".45", %".21"
  %".47" = sub i64 %".21", %".46"
  %".48" = load i64, i64* %"patch.1"
  %".49" = sub i64 %".39", %".48"
  %".50" = icmp slt i64 %".47", %".49"
  %".51" = select  i1 %".50", i64 %".47", i64 %".49"
  %".52" = getelementptr i8, ptr %".10", i64 32
  %"pooled.3" = load i64, ptr %".52"
  %".53" = shl i64 %"top", %"pooled.3"
  %".54" = load i64, i64* %"patch.1"
  %".55" = udiv i64 %".54", %".21"
  %".56" = mul i64 %".55", %"patch"
  %".57" = add i64 %".53", %".56"
  %".58" = mul i64 %".46", %"patch"
  %".59" = add i64 %".16", %".58"
  %".60" = getelementptr i8, ptr %"scratch", i64 33856
  %".61" = load i64, i64* %"patch.1"
  %".62" = sub i64 %".61", %".36"
  %".63" = mul i64 %".62", 4160
  %".64" = getelementptr i8, ptr %".60", i64 %".63"
  %".65" = getelementptr i8, ptr %".10", i64 24
  %"upsampled" = load i64, ptr %".65"
  %".66" = getelementptr i8, ptr %".10", i64 8
  %"first_source" = load i64, ptr %".66"
  %".67" = icmp eq i64 %"patch", 4
  %".68" = icmp eq i64 %"upsampled", 0
  %".69" = and i1 %".67", %".68"
  br i1 %".69", label %"while.body.if", label %"while.body.endif"
while.end:
  %".179" = sub i64 %".39", %".36"
  %".180" = load i64, i64* %"fetches"
  call void @"multiply"(ptr %"job", ptr %"scratch", i64 %"layer", i64 %".179", i64 %".180")
  store i64 %".36", i64* %"patch.2"
  %".183" = load i64, i64* %"patch.2"
  %".184" = icmp slt i64 %".183", %".39"
  br i1 %".184", label %"while.body.1", label %"while.end.1"
while.body.if:
  call void @"transform_in_4"(ptr %"job", ptr %"scratch", i64 %"first_source", i64 %".57", i64 %".59", i64 %".51", ptr %".64")
  br label %"while.body.endif"
while.body.endif:
  %".73" = icmp eq i64 %"patch", 4
  %".74" = icmp eq i64 %"upsampled", 1
  %".75" = and i1 %".73", %".74"
  br i1 %".75", label %"while.body.endif.if", label %"while.body.endif.endif"
while.body.endif.if:
  call void @"transform_in_4_upsampled"(ptr %"job", ptr %"scratch", i64 %"first_source", i64 %".57", i64 %".59", i64 %".51", ptr %".64")
  br label %"while.body.endif.endif"
while.body.endif.endif:
  %".79" = icmp eq i64 %"patch", 6
  %".80" = icmp eq i64 %"upsampled", 0
  %".81" = and i1 %".79", %".80"
  br i1 %".81", label %"while.body.endif.endif.if", label %"while.body.endif.endif.endif"
while.body.endif.endif.if:
  call void @"transform_in_6"(ptr %"job", ptr %"scratch", i64 %"first_source", i64 %".57", i64 %".59", i64 %".51", ptr %".64")
  br label %"while.body.endif.endif.endif"
while.body.endif.endif.endif:
  %".85" = icmp eq i64 %"patch", 6
  %".86" = icmp eq i64 %"upsampled", 1
  %".87" = and i1 %".85", %".86"
  br i1 %".87", label %"while.body.endif.endif.endif.if", label %"while.body.endif.endif.endif.endif"
while.body.endif.endif.endif.if:
  call void @"transform_in_6_upsampled"(ptr %"job", ptr %"scratch", i64 %"first_source", i64 %".57", i64 %".59", i64 %".51", ptr %".64")
  br label %"while.body.endif.endif.endif.endif"
while.body.endif.endif.endif.endif:
  %".91" = getelementptr i8, ptr %".10", i64 16
  %"second_source" = load i64, ptr %".91"
  %".92" = icmp sge i64 %"second_source", 0
  br i1 %".92", label %"while.body.endif.endif.endif.endif.if", label %"while.body.endif.endif.endif.endif.endif"
while.body.endif.endif.endif.endif.if:
  %".94" = getelementptr i8, ptr %".10", i64 8
  %"first_source.1" = load i64, ptr %".94"
  %".95" = getelementptr i8, ptr %"job", i64 0
  %".96" = getelementptr i8, ptr %".95", i64 120
  %"layers.1" = load ptr, ptr %".96"
  %".97" = mul i64 %"first_source.1", 160
  %".98" = getelementptr i8, ptr %"layers.1", i64 %".97"
  %".99" = mul i64 %"first_source.1", 32
  %".100" = getelementptr i8, ptr %"scratch", i64 %".99"
  %".101" = getelementptr i8, ptr %".98", i64 104
  %"groups" = load i64, ptr %".101"
  %".102" = mul i64 %"groups", 99840
  %".103" = getelementptr i8, ptr %".64", i64 %".102"
  %".104" = getelementptr i8, ptr %".10", i64 16
  %"second_source.1" = load i64, ptr %".104"
  %".105" = icmp eq i64 %"patch", 4
  %".106" = icmp eq i64 0, 0
  %".107" = and i1 %".105", %".106"
  br i1 %".107", label %"while.body.endif.endif.endif.endif.if.if", label %"while.body.endif.endif.endif.endif.if.endif"
while.body.endif.endif.endif.endif.endif:
  %".130" = getelementptr i8, ptr %".10", i64 32
  %"pooled.4" = load i64, ptr %".130"
  %".131" = getelementptr i8, ptr %".10", i64 8
  %"first_source.2" = load i64, ptr %".131"
  %".132" = getelementptr i8, ptr %".10", i64 24
  %"upsampled.1" = load i64, ptr %".132"
  %".133" = add i64 %".57", %"patch"
  %".134" = add i64 %".133", 1
  %".135" = getelementptr i8, ptr %".10", i64 24
  %"upsampled.2" = load i64, ptr %".135"
  %".136" = add i64 %".134", %"upsampled.2"
  %".137" = getelementptr i8, ptr %".10", i64 16
  %"second_source.2" = load i64, ptr %".137"
  %".138" = add i64 %".57", %"patch"
  %".139" = add i64 %".138", 1
  %".140" = icmp sge i64 %"layer", 0
  br i1 %".140", label %"while.body.endif.endif.endif.endif.endif.if", label %"while.body.endif.endif.endif.endif.endif.endif"
while.body.endif.endif.endif.endif.if.if:
  call void @"transform_in_4"(ptr %"job", ptr %"scratch", i64 %"second_source.1", i64 %".57", i64 %".59", i64 %".51", ptr %".103")
  br label %"while.body.endif.endif.endif.endif.if.endif"
while.body.endif.endif.endif.endif.if.endif:
  %".111" = icmp eq i64 %"patch", 4
  %".112" = icmp eq i64 0, 1
  %".113" = and i1 %".111", %".112"
  br i1 %".113", label %"while.body.endif.endif.endif.endif.if.endif.if", label %"while.body.endif.endif.endif.endif.if.endif.endif"
while.body.endif.endif.endif.endif.if.endif.if:
  call void @"transform_in_4_upsampled"(ptr %"job", ptr %"scratch", i64 %"second_source.1", i64 %".57", i64 %".59", i64 %".51", ptr %".103")
  br label %"while.body.endif.endif.endif.endif.if.endif.endif"
while.body.endif.endif.endif.endif.if.endif.endif:
  %".117" = icmp eq i64 %"patch", 6
  %".118" = icmp eq i64 0, 0
  %".119" = and i1 %".117", %".118"
  br i1 %".119", label %"while.body.endif.endif.endif.endif.if.endif.endif.if", label %"while.body.endif.endif.endif.endif.if.endif.endif.endif"
while.body.endif.endif.endif.endif.if.endif.endif.if:
  call void @"transform_in_6"(ptr %"job", ptr %"scratch", i64 %"second_source.1", i64 %".57", i64 %".59", i64 %".51", ptr %".103")
  br label %"while.body.endif.endif.endif.endif.if.endif.endif.endif"
while.body.endif.endif.endif.endif.if.endif.endif.endif:
  %".123" = icmp eq i64 %"patch", 6
  %".124" = icmp eq i64 0, 1
  %".125" = and i1 %".123", %".124"
  br i1 %".125", label %"while.body.endif.endif.en...if", label %"while.body.endif.endif.en...endif"
while.body.endif.endif.en...if:
  call void @"transform_in_6_upsampled"(ptr %"job", ptr %"scratch", i64 %"second_source.1", i64 %".57", i64 %".59", i64 %".51", ptr %".103")
  br label %"while.body.endif.endif.en...endif"
while.body.endif.endif.en...endif:
  br label %"while.body.endif.endif.endif.endif.endif"
while.body.endif.endif.endif.endif.endif.if:
  %".142" = mul i64 %".51", %"patch"
  %".143" = ashr i64 %".57", %"pooled.4"
  %".144" = ashr i64 %".59", %"pooled.4"
  %".145" = ashr i64 %"patch", %"pooled.4"
  %".146" = ashr i64 %".142", %"pooled.4"
  %".147" = load i64, i64* %"fetches"
  %".148" = call i64 @"list_fetches"(ptr %"job", ptr %"scratch", i64 %"layer", i64 %".143", i64 %".144", i64 %".145", i64 %".146", i64 %".147")
  store i64 %".148", i64* %"fetches"
  br label %"while.body.endif.endif.endif.endif.endif.endif"
while.body.endif.endif.endif.endif.endif.endif:
  %".151" = icmp sge i64 %"first_source.2", 0
  br i1 %".151", label %"while.body.endif.endif.endif.endif.endif.endif.if", label %"while.body.endif.endif.endif.endif.endif.endif.endif"
while.body.endif.endif.endif.endif.endif.endif.if:
  %".153" = mul i64 %".51", %"patch"
  %".154" = ashr i64 %".136", %"upsampled.1"
  %".155" = ashr i64 %".59", %"upsampled.1"
  %".156" = ashr i64 %"patch", %"upsampled.1"
  %".157" = ashr i64 %".153", %"upsampled.1"
  %".158" = load i64, i64* %"fetches"
  %".159" = call i64 @"list_fetches"(ptr %"job", ptr %"scratch", i64 %"first_source.2", i64 %".154", i64 %".155", i64 %".156", i64 %".157", i64 %".158")
  store i64 %".159", i64* %"fetches"
  br label %"while.body.endif.endif.endif.endif.endif.endif.endif"
while.body.endif.endif.endif.endif.endif.endif.endif:
  %".162" = icmp sge i64 %"second_source.2", 0
  br i1 %".162", label %"while.body.endif.endif.en...if.1", label %"while.body.endif.endif.en...endif.1"
while.body.endif.endif.en...if.1:
  %".164" = mul i64 %".51", %"patch"
  %".165" = ashr i64 %".139", 0
  %".166" = ashr i64 %".59", 0
  %".167" = ashr i64 %"patch", 0
  %".168" = ashr i64 %".164", 0
  %".169" = load i64, i64* %"fetches"
  %".170" = call i64 @"list_fetches"(ptr %"job", ptr %"scratch", i64 %"second_source.2", i64 %".165", i64 %".166", i64 %".167", i64 %".168", i64 %".169")
  store i64 %".170", i64* %"fetches"
  br label %"while.body.endif.endif.en...endif.1"
while.body.endif.endif.en...endif.1:
  %".173" = load i64, i64* %"patch.1"
  %".174" = add i64 %".173", %".51"
  store i64 %".174", i64* %"patch.1"
  %".176" = load i64, i64* %"patch.1"
  %".177" = icmp slt i64 %".176", %".39"
  br i1 %".177", label %"while.body", label %"while.end"
while.body.1:
  %".186" = load i64, i64* %"patch.2"
  %".187" = urem i64 %".186", %".21"
  %".188" = sub i64 %".21", %".187"
  %".189" = load i64, i64* %"patch.2"
  %".190" = sub i64 %".39", %".189"
  %".191" = icmp slt i64 %".188", %".190"
  %".192" = select  i1 %".191", i64 %".188", i64 %".190"
  %".193" = getelementptr i8, ptr %".10", i64 32
  %"pooled.5" = load i64, ptr %".193"
  %".194" = shl i64 %"top", %"pooled.5"
  %".195" = load i64, i64* %"patch.2"
  %".196" = udiv i64 %".195", %".21"
  %".197" = mul i64 %".196", %"patch"
  %".198" = add i64 %".194", %".197"
  %".199" = mul i64 %".187", %"patch"
  %".200" = add i64 %".16", %".199"
  %".201" = getelementptr i8, ptr %"scratch", i64 33856
  %".202" = load i64, i64* %"patch.2"
  %".203" = sub i64 %".202", %".36"
  %".204" = mul i64 %".203", 4160
  %".205" = getelementptr i8, ptr %".201", i64 %".204"
  %".206" = getelementptr i8, ptr %".10", i64 32
  %"pooled.6" = load i64, ptr %".206"
  %".207" = icmp eq i64 %"patch", 4
  %".208" = icmp eq i64 %"pooled.6", 0
  %".209" = and i1 %".207", %".208"
  br i1 %".209", label %"while.body.1.if", label %"while.body.1.endif"
while.end.1:
  %".237" = load i64, i64* %"block"
  %".238" = add i64 %".237", 1
  store i64 %".238", i64* %"block"
  %".240" = load i64, i64* %"block"
  %".241" = icmp slt i64 %".240", %".29"
  br i1 %".241", label %"block.body", label %"block.end"
while.body.1.if:
  call void @"transform_out_4"(ptr %"job", ptr %"scratch", i64 %"layer", i64 %".198", i64 %".200", i64 %".192", ptr %".205")
  br label %"while.body.1.endif"
while.body.1.endif:
  %".213" = icmp eq i64 %"patch", 4
  %".214" = icmp eq i64 %"pooled.6", 1
  %".215" = and i1 %".213", %".214"
  br i1 %".215", label %"while.body.1.endif.if", label %"while.body.1.endif.endif"
while.body.1.endif.if:
  call void @"transform_out_4_pooled"(ptr %"job", ptr %"scratch", i64 %"layer", i64 %".198", i64 %".200", i64 %".192", ptr %".205")
  br label %"while.body.1.endif.endif"
while.body.1.endif.endif:
  %".219" = icmp eq i64 %"patch", 6
  %".220" = icmp eq i64 %"pooled.6", 0
  %".221" = and i1 %".219", %".220"
  br i1 %".221", label %"while.body.1.endif.endif.if", label %"while.body.1.endif.endif.endif"
while.body.1.endif.endif.if:
  call void @"transform_out_6"(ptr %"job", ptr %"scratch", i64 %"layer", i64 %".198", i64 %".200", i64 %".192", ptr %".205")
  br label %"while.body.1.endif.endif.endif"
while.body.1.endif.endif.endif:
  %".225" = icmp eq i64 %"patch", 6
  %".226" = icmp eq i64 %"pooled.6", 1
  %".227" = and i1 %".225", %".226"
  br i1 %".227", label %"while.body.1.endif.endif.endif.if", label %"while.body.1.endif.endif.endif.endif"
while.body.1.endif.endif.endif.if:
  call void @"transform_out_6_pooled"(ptr %"job", ptr %"scratch", i64 %"layer", i64 %".198", i64 %".200", i64 %".192", ptr %".205")
  br label %"while.body.1.endif.endif.endif.endif"
while.body.1.endif.endif.endif.endif:
  %".231" = load i64, i64* %"patch.2"
  %".232" = add i64 %".231", %".192"
  store i64 %".232", i64* %"patch.2"
  %".234" = load i64, i64* %"patch.2"
  %".235" = icmp slt i64 %".234", %".39"
  br i1 %".235", label %"while.body.1", label %"while.end.1"
block.end.if:
  %".250" = icmp sgt i64 %"top", 0
  %".251" = select  i1 %".250", i64 %"top", i64 0
  %".252" = getelementptr i8, ptr %".10", i64 112
  %"height" = load i64, ptr %".252"
  %".253" = icmp slt i64 %"bottom", %"height"
  %".254" = select  i1 %".253", i64 %"bottom", i64 %"height"
  store i64 %".251", i64* %"y"
  %".256" = load i64, i64* %"y"
  %".257" = icmp slt i64 %".256", %".254"
  br i1 %".257", label %"y.body", label %"y.end"
block.end.endif:
  br i1 %".247", label %"block.end.endif.if", label %"block.end.endif.endif"
y.body:
  %".259" = load i64, i64* %"y"
  %".260" = getelementptr i8, ptr %".10", i64 128
  %"shared" = load i64, ptr %".260"
  %".261" = icmp sgt i64 %"shared", 0
  %".262" = getelementptr i8, ptr %".7", i64 136
  %"arena" = load ptr, ptr %".262"
  %".263" = getelementptr i8, ptr %".12", i64 16
  %"left.2" = load i64, ptr %".263"
  %".264" = mul i64 %"left.2", -64
  %".265" = getelementptr i8, ptr %"scratch", i64 %".264"
  %".266" = select  i1 %".261", ptr %"arena", ptr %".265"
  %".267" = getelementptr i8, ptr %".10", i64 144
  %"ring_rows" = load i64, ptr %".267"
  %".268" = urem i64 %".259", %"ring_rows"
  %".269" = getelementptr i8, ptr %".10", i64 104
  %"groups.1" = load i64, ptr %".269"
  %".270" = mul i64 %".268", %"groups.1"
  %".271" = getelementptr i8, ptr %".10", i64 152
  %"group_bytes" = load i64, ptr %".271"
  %".272" = mul i64 %".270", %"group_bytes"
  %".273" = getelementptr i8, ptr %".10", i64 136
  %"offset_bytes" = load i64, ptr %".273"
  %".274" = getelementptr i8, ptr %".266", i64 %"offset_bytes"
  %".275" = getelementptr i8, ptr %".274", i64 %".272"
  %".276" = getelementptr i8, ptr %".275", i64 -384
  %".277" = getelementptr i8, ptr %".10", i64 104
  %"groups.2" = load i64, ptr %".277"
  store i64 0, i64* %"group"
  %".279" = load i64, i64* %"group"
  %".280" = icmp slt i64 %".279", %"groups.2"
  br i1 %".280", label %"group.body", label %"group.end"
y.end:
  br label %"block.end.endif"
group.body:
  %".282" = load i64, i64* %"group"
  %".283" = getelementptr i8, ptr %".10", i64 152
  %"group_bytes.1" = load i64, ptr %".283"
  %".284" = mul i64 %".282", %"group_bytes.1"
  %".285" = getelementptr i8, ptr %".276", i64 %".284"
  store <96 x float> <float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0>, ptr %".285", align 1
  %".287" = load i64, i64* %"group"
  %".288" = add i64 %".287", 1
  store i64 %".288", i64* %"group"
  %".290" = load i64, i64* %"group"
  %".291" = icmp slt i64 %".290", %"groups.2"
  br i1 %".291", label %"group.body", label %"group.end"
group.end:
  %".293" = load i64, i64* %"y"
  %".294" = add i64 %".293", 1
  store i64 %".294", i64* %"y"
  %".296" = load i64, i64* %"y"
  %".297" = icmp slt i64 %".296", %".254"
  br i1 %".297", label %"y.body", label %"y.end"
block.end.endif.if:
  %".301" = icmp sgt i64 %"top", 0
  %".302" = select  i1 %".301", i64 %"top", i64 0
  %".303" = getelementptr i8, ptr %".10", i64 112
  %"height.1" = load i64, ptr %".303"
  %".304" = icmp slt i64 %"bottom", %"height.1"
  %".305" = select  i1 %".304", i64 %"bottom", i64 %"height.1"
  store i64 %".302", i64* %"y.1"
  %".307" = load i64, i64* %"y.1"
  %".308" = icmp slt i64 %".307", %".305"
  br i1 %".308", label %"y.body.1", label %"y.end.1"
block.end.endif.endif:
  ret void
y.body.1:
  %".310" = load i64, i64* %"y.1"
  %".311" = getelementptr i8, ptr %".10", i64 128
  %"shared.1" = load i64, ptr %".311"
  %".312" = icmp sgt i64 %"shared.1", 0
  %".313" = getelementptr i8, ptr %".7", i64 136
  %"arena.1" = load ptr, ptr %".313"
  %".314" = getelementptr i8, ptr %".12", i64 16
  %"left.3" = load i64, ptr %".314"
  %".315" = mul i64 %"left.3", -64
  %".316" = getelementptr i8, ptr %"scratch", i64 %".315"
  %".317" = select  i1 %".312", ptr %"arena.1", ptr %".316"
  %".318" = getelementptr i8, ptr %".10", i64 144
  %"ring_rows.1" = load i64, ptr %".318"
  %".319" = urem i64 %".310", %"ring_rows.1"
  %".320" = getelementptr i8, ptr %".10", i64 104
  %"groups.3" = load i64, ptr %".320"
  %".321" = mul i64 %".319", %"groups.3"
  %".322" = getelementptr i8, ptr %".10", i64 152
  %"group_bytes.2" = load i64, ptr %".322"
  %".323" = mul i64 %".321", %"group_bytes.2"
  %".324" = getelementptr i8, ptr %".10", i64 136
  %"offset_bytes.1" = load i64, ptr %".324"
  %".325" = getelementptr i8, ptr %".317", i64 %"offset_bytes.1"
  %".326" = getelementptr i8, ptr %".325", i64 %".323"
  %".327" = mul i64 %"width.1", 64
  %".328" = getelementptr i8, ptr %".326", i64 %".327"
  %".329" = getelementptr i8, ptr %".10", i64 104
  %"groups.4" = load i64, ptr %".329"
  store i64 0, i64* %"group.1"
  %".331" = load i64, i64* %"group.1"
  %".332" = icmp slt i64 %".331", %"groups.4"
  br i1 %".332", label %"group.body.1", label %"group.end.1"
y.end.1:
  br label %"block.end.endif.endif"
group.body.1:
  %".334" = load i64, i64* %"group.1"
  %".335" = getelementptr i8, ptr %".10", i64 152
  %"group_bytes.3" = load i64, ptr %".335"
  %".336" = mul i64 %".334", %"group_bytes.3"
  %".337" = getelementptr i8, ptr %".328", i64 %".336"
  store <96 x float> <float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0, float              0x0>, ptr %".337", align 1
  %".339" = load i64, i64* %"group.1"
  %".340" = add i64 %".339", 1
  store i64 %".340", i64* %"group.1"
  %".342" = load i64, i64* %"group.1"
  %".343" = icmp slt i64 %".342", %"groups.4"
  br i1 %".343", label %"group.body.1", label %"group.end.1"
group.end.1:
  %".345" = load i64, i64* %"y.1"
  %".346" = add i64 %".345", 1
  store i64 %".346", i64* %"y.1"
  %".348" = load i64, i64* %"y.1"
  %".349" = icmp slt i64 %".348", %".305"
  br i1 %".349", label %"y.body.1", label %"y.end.1"
}

define void @"multiply"(ptr %"job", ptr %"scratch", i64 %"layer", i64 %"patches", i64 %"fetches") nounwind
{
entry:
  %"group" = alloca i64
  %"position" = alloca i64
  %"fetched" = alloca i64
  %"weights.1" = alloca ptr
  %".7" = getelementptr i8, ptr %"job", i64 0
  %".8" = getelementptr i8, ptr %".7", i64 120
  %"layers" = load ptr, ptr %".8"
  %".9" = mul i64 %"layer", 160
  %".10" = getelementptr i8, ptr %"layers", i64 %".9"
  %".11" = mul i64 %"layer", 32
  %".12" = getelementptr i8, ptr %"scratch", i64 %".11"
  %".13" = getelementptr i8, ptr %".10", i64 8
  %"first_source" = load i64, ptr %".13"
  %".14" = getelementptr i8, ptr %"job", i64 0
  %".15" = getelementptr i8, ptr %".14", i64 120
  %"layers.1" = load ptr, ptr %".15"
  %".16" = mul i64 %"first_source", 160
  %".17" = getelementptr i8, ptr %"layers.1", i64 %".16"
  %".18" = mul i64 %"first_source", 32
  %".19" = getelementptr i8, ptr %"scratch", i64 %".18"
  %".20" = getelementptr i8, ptr %".10", i64 16
  %"second_source" = load i64, ptr %".20"
  %".21" = icmp sgt i64 %"second_source", 0
  %".22" = select  i1 %".21", i64 %"second_source", i64 0
  %".23" = getelementptr i8, ptr %"job", i64 0
  %".24" = getelementptr i8, ptr %".23", i64 120
  %"layers.2" = load ptr, ptr %".24"
  %".25" = mul i64 %".22", 160
  %".26" = getelementptr i8, ptr %"layers.2", i64 %".25"
  %".27" = mul i64 %".22", 32
  %".28" = getelementptr i8, ptr %"scratch", i64 %".27"
  %".29" = getelementptr i8, ptr %".10", i64 16
  %"second_source.1" = load i64, ptr %".29"
  %".30" = icmp sge i64 %"second_source.1", 0
  %".31" = getelementptr i8, ptr %".17", i64 104
  %"groups" = load i64, ptr %".31"
  %".32" = mul i64 %"groups", 16
  %".33" = getelementptr i8, ptr %".26", i64 96
  %"channels" = load i64, ptr %".33"
  %".34" = add i64 %".32", %"channels"
  %".35" = getelementptr i8, ptr %".17", i64 96
  %"channels.1" = load i64, ptr %".35"
  %".36" = select  i1 %".30", i64 %".34", i64 %"channels.1"
  %".37" = getelementptr i8, ptr %".10", i64 56
  %"weights" = load ptr, ptr %".37"
  store ptr %"weights", ptr %"weights.1"
  store i64 0, i64* %"fetched"
  %".40" = add i64 %"patches", 6
  %".41" = sub i64 %".40", 1
  %".42" = udiv i64 %".41", 6
  %".43" = getelementptr i8, ptr %"scratch", i64 14464
  %".44" = getelementptr i8, ptr %".10", i64 40
  %"patch" = load i64, ptr %".44"
  %".45" = add i64 %"patch", 2
  %".46" = getelementptr i8, ptr %".10", i64 40
  %"patch.1" = load i64, ptr %".46"
  %".47" = add i64 %"patch.1", 2
  %".48" = mul i64 %".45", %".47"
  store i64 0, i64* %"position"
  %".50" = load i64, i64* %"position"
  %".51" = icmp slt i64 %".50", %".48"
  br i1 %".51", label %"position.body", label %"position.end"
position.body:
  %".53" = load i64, i64* %"position"
  %".54" = getelementptr i8, ptr %".10", i64 48
  %"vanishing" = load i64, ptr %".54"
  %".55" = ashr i64 %"vanishing", %".53"
  %".56" = and i64 %".55", 1
  %".57" = getelementptr i8, ptr %".17", i64 104
  %"groups.1" = load i64, ptr %".57"
  %".58" = mul i64 %".56", %"groups.1"
  %".59" = mul i64 %".58", 16
  %".60" = sub i64 %".36", %".59"
  %".61" = getelementptr i8, ptr %".10", i64 80
  %"integer" = load i64, ptr %".61"
  %".62" = add i64 %".60", %"integer"
  %".63" = getelementptr i8, ptr %".10", i64 80
  %"integer.1" = load i64, ptr %".63"
  %".64" = ashr i64 %".62", %"integer.1"
  %".65" = getelementptr i8, ptr %"scratch", i64 33856
  %".66" = mul i64 %".53", 64
  %".67" = getelementptr i8, ptr %".65", i64 %".66"
  %".68" = getelementptr i8, ptr %".67", i64 64
  %".69" = mul i64 %".58", 99840
  %".70" = getelementptr i8, ptr %".68", i64 %".69"
  %".71" = getelementptr i8, ptr %".10", i64 104
  %"groups.2" = load i64, ptr %".71"
  %".72" = getelementptr i8, ptr %".10", i64 72
  %"panel_groups" = load i64, ptr %".72"
  store i64 0, i64* %"group"
  %".74" = load i64, i64* %"group"
  %".75" = icmp slt i64 %".74", %"groups.2"
  br i1 %".75", label %"group.body", label %"group.end"
position.end:
  ret void
group.body:
  %".77" = load i64, i64* %"group"
  %".78" = getelementptr i8, ptr %".10", i64 104
  %"groups.3" = load i64, ptr %".78"
  %".79" = sub i64 %"groups.3", %".77"
  %".80" = getelementptr i8, ptr %".10", i64 72
  %"panel_groups.1" = load i64, ptr %".80"
  %".81" = icmp slt i64 %".79", %"panel_groups.1"
  %".82" = select  i1 %".81", i64 %".79", i64 %"panel_groups.1"
  %".83" = getelementptr i8, ptr %"scratch", i64 10368
  %".84" = load i64, i64* %"fetched"
  %".85" = mul i64 %".84", 16
  %".86" = getelementptr i8, ptr %".83", i64 %".85"
  %".87" = load i64, i64* %"fetched"
  %".88" = icmp slt i64 %".87", %"fetches"
  %".89" = getelementptr i8, ptr %".86", i64 0
  %"start" = load ptr, ptr %".89"
  %".90" = select  i1 %".88", ptr %"start", ptr %"scratch"
  %".91" = getelementptr i8, ptr %".86", i64 8
  %"size_bytes" = load i64, ptr %".91"
  %".92" = mul i64 %".64", %".42"
  %".93" = add i64 %"size_bytes", %".92"
  %".94" = sub i64 %".93", 1
  %".95" = udiv i64 %".94", %".92"
  %".96" = select  i1 %".88", i64 %".95", i64 0
  %".97" = load i64, i64* %"fetched"
  %".98" = select  i1 %".88", i64 1, i64 0
  %".99" = add i64 %".97", %".98"
  store i64 %".99", i64* %"fetched"
  %".101" = mul i64 %".77", 99840
  %".102" = getelementptr i8, ptr %".67", i64 %".101"
  %".103" = icmp eq i64 %".82", 1
  %".104" = getelementptr i8, ptr %".10", i64 80
  %"integer.2" = load i64, ptr %".104"
  %".105" = icmp eq i64 %"integer.2", 0
  %".106" = and i1 %".103", %".105"
  br i1 %".106", label %"group.body.if", label %"group.body.endif"
group.end:
  %".124" = load i64, i64* %"position"
  %".125" = add i64 %".124", 1
  store i64 %".125", i64* %"position"
  %".127" = load i64, i64* %"position"
  %".128" = icmp slt i64 %".127", %".48"
  br i1 %".128", label %"position.body", label %"position.end"
group.body.if:
  %".108" = load ptr, ptr %"weights.1"
  call void @"panel_1"(ptr %".70", ptr %".108", ptr %".102", ptr %".43", i64 %".64", i64 %"patches", ptr %".90", i64 %".96")
  br label %"group.body.endif"
group.body.endif:
  %".111" = load ptr, ptr %"weights.1"
  %".112" = getelementptr i8, ptr %".10", i64 80
  %"integer.3" = load i64, ptr %".112"
  %".113" = add i64 %".64", %"integer.3"
  %".114" = mul i64 %".113", %".82"
  %".115" = mul i64 %".114", 64
  %".116" = getelementptr i8, ptr %".111", i64 %".115"
  store ptr %".116", ptr %"weights.1"
  %".118" = load i64, i64* %"group"
  %".119" = add i64 %".118", %"panel_groups"
  store i64 %".119", i64* %"group"
  %".121" = load i64, i64* %"group"
  %".122" = icmp slt i64 %".121", %"groups.2"
  br i1 %".122", label %"group.body", label %"group.end"
}

define void @"panel_1"(ptr %"inputs", ptr %"weights", ptr %"outputs", ptr %"steps", i64 %"depth", i64 %"patches", ptr %"fetch", i64 %"fetch_step") nounwind
{
entry:
  %"channel.11" = alloca i64
  %"channel.10" = alloca i64
  %"group.5" = alloca i64
  %"cells.5" = alloca ptr
  %"weight.5" = alloca ptr
  %"sum.83" = alloca <4 x float>
  %"sum.82" = alloca <4 x float>
  %"sum.81" = alloca <4 x float>
  %"sum.80" = alloca <4 x float>
  %"sum.79" = alloca <4 x float>
  %"sum.78" = alloca <4 x float>
  %"sum.77" = alloca <4 x float>
  %"sum.76" = alloca <4 x float>
  %"sum.75" = alloca <4 x float>
  %"sum.74" = alloca <4 x float>
  %"sum.73" = alloca <4 x float>
  %"sum.72" = alloca <4 x float>
  %"sum.71" = alloca <4 x float>
  %"sum.70" = alloca <4 x float>
  %"sum.69" = alloca <4 x float>
  %"sum.68" = alloca <4 x float>
  %"sum.67" = alloca <4 x float>
  %"sum.66" = alloca <4 x float>
  %"sum.65" = alloca <4 x float>
  %"sum.64" = alloca <4 x float>
  %"sum.63" = alloca <4 x float>
  %"sum.62" = alloca <4 x float>
  %"sum.61" = alloca <4 x float>
  %"sum.60" = alloca <4 x float>
  %"channel.9" = alloca i64
  %"channel.8" = alloca i64
  %"group.4" = alloca i64
  %"cells.4" = alloca ptr
  %"weight.4" = alloca ptr
  %"sum.59" = alloca <4 x float>
  %"sum.58" = alloca <4 x float>
  %"sum.57" = alloca <4 x float>
  %"sum.56" = alloca <4 x float>
  %"sum.55" = alloca <4 x float>
  %"sum.54" = alloca <4 x float>
  %"sum.53" = alloca <4 x float>
  %"sum.52" = alloca <4 x float>
  %"sum.51" = alloca <4 x float>
  %"sum.50" = alloca <4 x float>
  %"sum.49" = alloca <4 x float>
  %"sum.48" = alloca <4 x float>
  %"sum.47" = alloca <4 x float>
  %"sum.46" = alloca <4 x float>
  %"sum.45" = alloca <4 x float>
  %"sum.44" = alloca <4 x float>
  %"sum.43" = alloca <4 x float>
  %"sum.42" = alloca <4 x float>
  %"sum.41" = alloca <4 x float>
  %"sum.40" = alloca <4 x float>
  %"channel.7" = alloca i64
  %"channel.6" = alloca i64
  %"group.3" = alloca i64
  %"cells.3" = alloca ptr
  %"weight.3" = alloca ptr
  %"sum.39" = alloca <4 x float>
  %"sum.38" = alloca <4 x float>
  %"sum.37" = alloca <4 x float>
  %"sum.36" = alloca <4 x float>
  %"sum.35" = alloca <4 x float>
  %"sum.34" = alloca <4 x float>
  %"sum.33" = alloca <4 x float>
  %"sum.32" = alloca <4 x float>
  %"sum.31" = alloca <4 x float>
  %"sum.30" = alloca <4 x float>
  %"sum.29" = alloca <4 x float>
  %"sum.28" = alloca <4 x float>
  %"sum.27" = alloca <4 x float>
  %"sum.26" = alloca <4 x float>
  %"sum.25" = alloca <4 x float>
  %"sum.24" = alloca <4 x float>
  %"channel.5" = alloca i64
  %"channel.4" = alloca i64
  %"group.2" = alloca i64
  %"cells.2" = alloca ptr
  %"weight.2" = alloca ptr
  %"sum.23" = alloca <4 x float>
  %"sum.22" = alloca <4 x float>
  %"sum.21" = alloca <4 x float>
  %"sum.20" = alloca <4 x float>
  %"sum.19" = alloca <4 x float>
  %"sum.18" = alloca <4 x float>
  %"sum.17" = alloca <4 x float>
  %"sum.16" = alloca <4 x float>
  %"sum.15" = alloca <4 x float>
  %"sum.14" = alloca <4 x float>
  %"sum.13" = alloca <4 x float>
  %"sum.12" = alloca <4 x float>
  %"channel.3" = alloca i64
  %"channel.2" = alloca i64
  %"group.1" = alloca i64
  %"cells.1" = alloca ptr
  %"weight.1" = alloca ptr
  %"sum.11" = alloca <4 x float>
  %"sum.10" = alloca <4 x float>
  %"sum.9" = alloca <4 x float>
  %"sum.8" = alloca <4 x float>
  %"sum.7" = alloca <4 x float>
  %"sum.6" = alloca <4 x float>
  %"sum.5" = alloca <4 x float>
  %"sum.4" = alloca <4 x float>
  %"channel.1" = alloca i64
  %"channel" = alloca i64
  %"group" = alloca i64
  %"cells" = alloca ptr
  %"weight" = alloca ptr
  %"sum.3" = alloca <4 x float>
  %"sum.2" = alloca <4 x float>
  %"sum.1" = alloca <4 x float>
  %"sum" = alloca <4 x float>
  %"done" = alloca i64
  %"fetch.1" = alloca ptr
  %"ahead" = alloca ptr
  %"passes" = alloca i64
  %".10" = add i64 %"patches", 6
  %".11" = sub i64 %".10", 1
  %".12" = udiv i64 %".11", 6
  store i64 %".12", i64* %"passes"
  %".14" = add i64 %"depth", 0
  %".15" = mul i64 %".14", 64
  %".16" = getelementptr i8, ptr %"weights", i64 %".15"
  store ptr %".16", ptr %"ahead"
  store ptr %"fetch", ptr %"fetch.1"
  %".19" = load i64, i64* %"passes"
  %".20" = add i64 64, %".19"
  %".21" = sub i64 %".20", 1
  %".22" = udiv i64 %".21", %".19"
  store i64 0, i64* %"done"
  %".24" = load i64, i64* %"passes"
  %".25" = icmp sgt i64 %".24", 0
  br i1 %".25", label %"while.body", label %"while.end"
while.body:
  %".27" = load i64, i64* %"done"
  %".28" = sub i64 %"patches", %".27"
  %".29" = load i64, i64* %"passes"
  %".30" = mul i64 %".29", 5
  %".31" = icmp sgt i64 %".28", %".30"
  %".32" = load i64, i64* %"done"
  %".33" = sub i64 %"patches", %".32"
  %".34" = icmp slt i64 %".33", 5
  %".35" = select  i1 %".34", i64 %".33", i64 5
  %".36" = select  i1 %".31", i64 6, i64 %".35"
  %".37" = icmp eq i64 %".36", 1
  br i1 %".37", label %"while.body.if", label %"while.body.endif"
while.end:
  ret void
while.body.if:
  %".39" = load i64, i64* %"done"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.1"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.2"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.3"
  store ptr %"weights", ptr %"weight"
  %".45" = mul i64 %".39", 4160
  %".46" = getelementptr i8, ptr %"inputs", i64 %".45"
  store ptr %".46", ptr %"cells"
  %".48" = udiv i64 %"depth", 16
  store i64 0, i64* %"group"
  %".50" = load i64, i64* %"group"
  %".51" = icmp slt i64 %".50", %".48"
  br i1 %".51", label %"group.body", label %"group.end"
while.body.endif:
  %".228" = icmp eq i64 %".36", 2
  br i1 %".228", label %"while.body.endif.if", label %"while.body.endif.endif"
group.body:
  %".53" = load i64, i64* %"group"
  %".54" = load ptr, ptr %"cells"
  %".55" = getelementptr i8, ptr %".54", i64 64
  call void @"llvm.prefetch.p0"(ptr %".55", i32 0, i32 3, i32 1)
  %".57" = mul i64 16, 4
  store i64 0, i64* %"channel"
  %".59" = load i64, i64* %"channel"
  %".60" = icmp slt i64 %".59", %".57"
  br i1 %".60", label %"channel.body", label %"channel.end"
group.end:
  %".131" = urem i64 %"depth", 16
  %".132" = icmp sgt i64 %".131", 0
  br i1 %".132", label %"group.end.if", label %"group.end.endif"
channel.body:
  %".62" = load i64, i64* %"channel"
  %".63" = load ptr, ptr %"cells"
  %".64" = getelementptr i8, ptr %".63", i64 %".62"
  %".65" = load <4 x float>, <4 x float>* %"sum"
  %".66" = load <4 x float>, <4 x float>* %"sum.1"
  %".67" = load <4 x float>, <4 x float>* %"sum.2"
  %".68" = load <4 x float>, <4 x float>* %"sum.3"
  %".69" = load ptr, ptr %"ahead"
  %".70" = mul i64 %".22", 0
  %".71" = getelementptr i8, ptr %".69", i64 %".70"
  call void @"llvm.prefetch.p0"(ptr %".71", i32 0, i32 3, i32 1)
  %".73" = load ptr, ptr %"fetch.1"
  %".74" = mul i64 %"fetch_step", 0
  %".75" = getelementptr i8, ptr %".73", i64 %".74"
  call void @"llvm.prefetch.p0"(ptr %".75", i32 0, i32 2, i32 1)
  %".77" = load ptr, ptr %"weight"
  %".78" = getelementptr i8, ptr %".77", i64 0
  %".79" = load <4 x float>, ptr %".78", align 1
  %".80" = load ptr, ptr %"weight"
  %".81" = getelementptr i8, ptr %".80", i64 16
  %".82" = load <4 x float>, ptr %".81", align 1
  %".83" = load ptr, ptr %"weight"
  %".84" = getelementptr i8, ptr %".83", i64 32
  %".85" = load <4 x float>, ptr %".84", align 1
  %".86" = load ptr, ptr %"weight"
  %".87" = getelementptr i8, ptr %".86", i64 48
  %".88" = load <4 x float>, ptr %".87", align 1
  %".89" = getelementptr i8, ptr %".64", i64 0
  %".90" = load float, ptr %".89", align 1
  %".91" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".90", i32 0
  %".92" = shufflevector <4 x float> %".91", <4 x float> %".91", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".93" = fmul contract <4 x float> %".92", %".79"
  %".94" = fadd contract <4 x float> %".65", %".93"
  %".95" = fmul contract <4 x float> %".92", %".82"
  %".96" = fadd contract <4 x float> %".66", %".95"
  %".97" = fmul contract <4 x float> %".92", %".85"
  %".98" = fadd contract <4 x float> %".67", %".97"
  %".99" = fmul contract <4 x float> %".92", %".88"
  %".100" = fadd contract <4 x float> %".68", %".99"
  store <4 x float> %".94", <4 x float>* %"sum"
  store <4 x float> %".96", <4 x float>* %"sum.1"
  store <4 x float> %".98", <4 x float>* %"sum.2"
  store <4 x float> %".100", <4 x float>* %"sum.3"
  %".105" = load ptr, ptr %"weight"
  %".106" = getelementptr i8, ptr %".105", i64 64
  store ptr %".106", ptr %"weight"
  %".108" = load ptr, ptr %"ahead"
  %".109" = mul i64 %".22", 1
  %".110" = getelementptr i8, ptr %".108", i64 %".109"
  store ptr %".110", ptr %"ahead"
  %".112" = load ptr, ptr %"fetch.1"
  %".113" = mul i64 %"fetch_step", 1
  %".114" = getelementptr i8, ptr %".112", i64 %".113"
  store ptr %".114", ptr %"fetch.1"
  %".116" = load i64, i64* %"channel"
  %".117" = add i64 %".116", 4
  store i64 %".117", i64* %"channel"
  %".119" = load i64, i64* %"channel"
  %".120" = icmp slt i64 %".119", %".57"
  br i1 %".120", label %"channel.body", label %"channel.end"
channel.end:
  %".122" = load ptr, ptr %"cells"
  %".123" = getelementptr i8, ptr %".122", i64 99840
  store ptr %".123", ptr %"cells"
  %".125" = load i64, i64* %"group"
  %".126" = add i64 %".125", 1
  store i64 %".126", i64* %"group"
  %".128" = load i64, i64* %"group"
  %".129" = icmp slt i64 %".128", %".48"
  br i1 %".129", label %"group.body", label %"group.end"
group.end.if:
  %".134" = urem i64 %"depth", 16
  %".135" = load ptr, ptr %"cells"
  %".136" = getelementptr i8, ptr %".135", i64 64
  call void @"llvm.prefetch.p0"(ptr %".136", i32 0, i32 3, i32 1)
  %".138" = mul i64 %".134", 4
  store i64 0, i64* %"channel.1"
  %".140" = load i64, i64* %"channel.1"
  %".141" = icmp slt i64 %".140", %".138"
  br i1 %".141", label %"channel.body.1", label %"channel.end.1"
group.end.endif:
  %".207" = mul i64 %".39", 4160
  %".208" = getelementptr i8, ptr %"outputs", i64 %".207"
  %".209" = mul i64 %".39", 4
  %".210" = getelementptr i8, ptr %"steps", i64 %".209"
  %".211" = getelementptr i8, ptr %".210", i64 0
  %".212" = load float, ptr %".211", align 1
  %".213" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".212", i32 0
  %".214" = shufflevector <4 x float> %".213", <4 x float> %".213", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".215" = load <4 x float>, <4 x float>* %"sum"
  %".216" = getelementptr i8, ptr %".208", i64 0
  store <4 x float> %".215", ptr %".216", align 1
  %".218" = load <4 x float>, <4 x float>* %"sum.1"
  %".219" = getelementptr i8, ptr %".208", i64 16
  store <4 x float> %".218", ptr %".219", align 1
  %".221" = load <4 x float>, <4 x float>* %"sum.2"
  %".222" = getelementptr i8, ptr %".208", i64 32
  store <4 x float> %".221", ptr %".222", align 1
  %".224" = load <4 x float>, <4 x float>* %"sum.3"
  %".225" = getelementptr i8, ptr %".208", i64 48
  store <4 x float> %".224", ptr %".225", align 1
  br label %"while.body.endif"
channel.body.1:
  %".143" = load i64, i64* %"channel.1"
  %".144" = load ptr, ptr %"cells"
  %".145" = getelementptr i8, ptr %".144", i64 %".143"
  %".146" = load <4 x float>, <4 x float>* %"sum"
  %".147" = load <4 x float>, <4 x float>* %"sum.1"
  %".148" = load <4 x float>, <4 x float>* %"sum.2"
  %".149" = load <4 x float>, <4 x float>* %"sum.3"
  %".150" = load ptr, ptr %"ahead"
  %".151" = mul i64 %".22", 0
  %".152" = getelementptr i8, ptr %".150", i64 %".151"
  call void @"llvm.prefetch.p0"(ptr %".152", i32 0, i32 3, i32 1)
  %".154" = load ptr, ptr %"fetch.1"
  %".155" = mul i64 %"fetch_step", 0
  %".156" = getelementptr i8, ptr %".154", i64 %".155"
  call void @"llvm.prefetch.p0"(ptr %".156", i32 0, i32 2, i32 1)
  %".158" = load ptr, ptr %"weight"
  %".159" = getelementptr i8, ptr %".158", i64 0
  %".160" = load <4 x float>, ptr %".159", align 1
  %".161" = load ptr, ptr %"weight"
  %".162" = getelementptr i8, ptr %".161", i64 16
  %".163" = load <4 x float>, ptr %".162", align 1
  %".164" = load ptr, ptr %"weight"
  %".165" = getelementptr i8, ptr %".164", i64 32
  %".166" = load <4 x float>, ptr %".165", align 1
  %".167" = load ptr, ptr %"weight"
  %".168" = getelementptr i8, ptr %".167", i64 48
  %".169" = load <4 x float>, ptr %".168", align 1
  %".170" = getelementptr i8, ptr %".145", i64 0
  %".171" = load float, ptr %".170", align 1
  %".172" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".171", i32 0
  %".173" = shufflevector <4 x float> %".172", <4 x float> %".172", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".174" = fmul contract <4 x float> %".173", %".160"
  %".175" = fadd contract <4 x float> %".146", %".174"
  %".176" = fmul contract <4 x float> %".173", %".163"
  %".177" = fadd contract <4 x float> %".147", %".176"
  %".178" = fmul contract <4 x float> %".173", %".166"
  %".179" = fadd contract <4 x float> %".148", %".178"
  %".180" = fmul contract <4 x float> %".173", %".169"
  %".181" = fadd contract <4 x float> %".149", %".180"
  store <4 x float> %".175", <4 x float>* %"sum"
  store <4 x float> %".177", <4 x float>* %"sum.1"
  store <4 x float> %".179", <4 x float>* %"sum.2"
  store <4 x float> %".181", <4 x float>* %"sum.3"
  %".186" = load ptr, ptr %"weight"
  %".187" = getelementptr i8, ptr %".186", i64 64
  store ptr %".187", ptr %"weight"
  %".189" = load ptr, ptr %"ahead"
  %".190" = mul i64 %".22", 1
  %".191" = getelementptr i8, ptr %".189", i64 %".190"
  store ptr %".191", ptr %"ahead"
  %".193" = load ptr, ptr %"fetch.1"
  %".194" = mul i64 %"fetch_step", 1
  %".195" = getelementptr i8, ptr %".193", i64 %".194"
  store ptr %".195", ptr %"fetch.1"
  %".197" = load i64, i64* %"channel.1"
  %".198" = add i64 %".197", 4
  store i64 %".198", i64* %"channel.1"
  %".200" = load i64, i64* %"channel.1"
  %".201" = icmp slt i64 %".200", %".138"
  br i1 %".201", label %"channel.body.1", label %"channel.end.1"
channel.end.1:
  %".203" = load ptr, ptr %"cells"
  %".204" = getelementptr i8, ptr %".203", i64 99840
  store ptr %".204", ptr %"cells"
  br label %"group.end.endif"
while.body.endif.if:
  %".230" = load i64, i64* %"done"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.4"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.5"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.6"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.7"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.8"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.9"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.10"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.11"
  store ptr %"weights", ptr %"weight.1"
  %".240" = mul i64 %".230", 4160
  %".241" = getelementptr i8, ptr %"inputs", i64 %".240"
  store ptr %".241", ptr %"cells.1"
  %".243" = udiv i64 %"depth", 16
  store i64 0, i64* %"group.1"
  %".245" = load i64, i64* %"group.1"
  %".246" = icmp slt i64 %".245", %".243"
  br i1 %".246", label %"group.body.1", label %"group.end.1"
while.body.endif.endif:
  %".487" = icmp eq i64 %".36", 3
  br i1 %".487", label %"while.body.endif.endif.if", label %"while.body.endif.endif.endif"
group.body.1:
  %".248" = load i64, i64* %"group.1"
  %".249" = load ptr, ptr %"cells.1"
  %".250" = getelementptr i8, ptr %".249", i64 64
  call void @"llvm.prefetch.p0"(ptr %".250", i32 0, i32 3, i32 1)
  %".252" = load ptr, ptr %"cells.1"
  %".253" = getelementptr i8, ptr %".252", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".253", i32 0, i32 3, i32 1)
  %".255" = mul i64 16, 4
  store i64 0, i64* %"channel.2"
  %".257" = load i64, i64* %"channel.2"
  %".258" = icmp slt i64 %".257", %".255"
  br i1 %".258", label %"channel.body.2", label %"channel.end.2"
group.end.1:
  %".349" = urem i64 %"depth", 16
  %".350" = icmp sgt i64 %".349", 0
  br i1 %".350", label %"group.end.1.if", label %"group.end.1.endif"
channel.body.2:
  %".260" = load i64, i64* %"channel.2"
  %".261" = load ptr, ptr %"cells.1"
  %".262" = getelementptr i8, ptr %".261", i64 %".260"
  %".263" = load <4 x float>, <4 x float>* %"sum.4"
  %".264" = load <4 x float>, <4 x float>* %"sum.5"
  %".265" = load <4 x float>, <4 x float>* %"sum.6"
  %".266" = load <4 x float>, <4 x float>* %"sum.7"
  %".267" = load <4 x float>, <4 x float>* %"sum.8"
  %".268" = load <4 x float>, <4 x float>* %"sum.9"
  %".269" = load <4 x float>, <4 x float>* %"sum.10"
  %".270" = load <4 x float>, <4 x float>* %"sum.11"
  %".271" = load ptr, ptr %"ahead"
  %".272" = mul i64 %".22", 0
  %".273" = getelementptr i8, ptr %".271", i64 %".272"
  call void @"llvm.prefetch.p0"(ptr %".273", i32 0, i32 3, i32 1)
  %".275" = load ptr, ptr %"fetch.1"
  %".276" = mul i64 %"fetch_step", 0
  %".277" = getelementptr i8, ptr %".275", i64 %".276"
  call void @"llvm.prefetch.p0"(ptr %".277", i32 0, i32 2, i32 1)
  %".279" = load ptr, ptr %"weight.1"
  %".280" = getelementptr i8, ptr %".279", i64 0
  %".281" = load <4 x float>, ptr %".280", align 1
  %".282" = load ptr, ptr %"weight.1"
  %".283" = getelementptr i8, ptr %".282", i64 16
  %".284" = load <4 x float>, ptr %".283", align 1
  %".285" = load ptr, ptr %"weight.1"
  %".286" = getelementptr i8, ptr %".285", i64 32
  %".287" = load <4 x float>, ptr %".286", align 1
  %".288" = load ptr, ptr %"weight.1"
  %".289" = getelementptr i8, ptr %".288", i64 48
  %".290" = load <4 x float>, ptr %".289", align 1
  %".291" = getelementptr i8, ptr %".262", i64 0
  %".292" = load float, ptr %".291", align 1
  %".293" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".292", i32 0
  %".294" = shufflevector <4 x float> %".293", <4 x float> %".293", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".295" = fmul contract <4 x float> %".294", %".281"
  %".296" = fadd contract <4 x float> %".263", %".295"
  %".297" = fmul contract <4 x float> %".294", %".284"
  %".298" = fadd contract <4 x float> %".264", %".297"
  %".299" = fmul contract <4 x float> %".294", %".287"
  %".300" = fadd contract <4 x float> %".265", %".299"
  %".301" = fmul contract <4 x float> %".294", %".290"
  %".302" = fadd contract <4 x float> %".266", %".301"
  %".303" = getelementptr i8, ptr %".262", i64 4160
  %".304" = load float, ptr %".303", align 1
  %".305" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".304", i32 0
  %".306" = shufflevector <4 x float> %".305", <4 x float> %".305", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".307" = fmul contract <4 x float> %".306", %".281"
  %".308" = fadd contract <4 x float> %".267", %".307"
  %".309" = fmul contract <4 x float> %".306", %".284"
  %".310" = fadd contract <4 x float> %".268", %".309"
  %".311" = fmul contract <4 x float> %".306", %".287"
  %".312" = fadd contract <4 x float> %".269", %".311"
  %".313" = fmul contract <4 x float> %".306", %".290"
  %".314" = fadd contract <4 x float> %".270", %".313"
  store <4 x float> %".296", <4 x float>* %"sum.4"
  store <4 x float> %".298", <4 x float>* %"sum.5"
  store <4 x float> %".300", <4 x float>* %"sum.6"
  store <4 x float> %".302", <4 x float>* %"sum.7"
  store <4 x float> %".308", <4 x float>* %"sum.8"
  store <4 x float> %".310", <4 x float>* %"sum.9"
  store <4 x float> %".312", <4 x float>* %"sum.10"
  store <4 x float> %".314", <4 x float>* %"sum.11"
  %".323" = load ptr, ptr %"weight.1"
  %".324" = getelementptr i8, ptr %".323", i64 64
  store ptr %".324", ptr %"weight.1"
  %".326" = load ptr, ptr %"ahead"
  %".327" = mul i64 %".22", 1
  %".328" = getelementptr i8, ptr %".326", i64 %".327"
  store ptr %".328", ptr %"ahead"
  %".330" = load ptr, ptr %"fetch.1"
  %".331" = mul i64 %"fetch_step", 1
  %".332" = getelementptr i8, ptr %".330", i64 %".331"
  store ptr %".332", ptr %"fetch.1"
  %".334" = load i64, i64* %"channel.2"
  %".335" = add i64 %".334", 4
  store i64 %".335", i64* %"channel.2"
  %".337" = load i64, i64* %"channel.2"
  %".338" = icmp slt i64 %".337", %".255"
  br i1 %".338", label %"channel.body.2", label %"channel.end.2"
channel.end.2:
  %".340" = load ptr, ptr %"cells.1"
  %".341" = getelementptr i8, ptr %".340", i64 99840
  store ptr %".341", ptr %"cells.1"
  %".343" = load i64, i64* %"group.1"
  %".344" = add i64 %".343", 1
  store i64 %".344", i64* %"group.1"
  %".346" = load i64, i64* %"group.1"
  %".347" = icmp slt i64 %".346", %".243"
  br i1 %".347", label %"group.body.1", label %"group.end.1"
group.end.1.if:
  %".352" = urem i64 %"depth", 16
  %".353" = load ptr, ptr %"cells.1"
  %".354" = getelementptr i8, ptr %".353", i64 64
  call void @"llvm.prefetch.p0"(ptr %".354", i32 0, i32 3, i32 1)
  %".356" = load ptr, ptr %"cells.1"
  %".357" = getelementptr i8, ptr %".356", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".357", i32 0, i32 3, i32 1)
  %".359" = mul i64 %".352", 4
  store i64 0, i64* %"channel.3"
  %".361" = load i64, i64* %"channel.3"
  %".362" = icmp slt i64 %".361", %".359"
  br i1 %".362", label %"channel.body.3", label %"channel.end.3"
group.end.1.endif:
  %".448" = mul i64 %".230", 4160
  %".449" = getelementptr i8, ptr %"outputs", i64 %".448"
  %".450" = mul i64 %".230", 4
  %".451" = getelementptr i8, ptr %"steps", i64 %".450"
  %".452" = getelementptr i8, ptr %".451", i64 0
  %".453" = load float, ptr %".452", align 1
  %".454" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".453", i32 0
  %".455" = shufflevector <4 x float> %".454", <4 x float> %".454", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".456" = load <4 x float>, <4 x float>* %"sum.4"
  %".457" = getelementptr i8, ptr %".449", i64 0
  store <4 x float> %".456", ptr %".457", align 1
  %".459" = load <4 x float>, <4 x float>* %"sum.5"
  %".460" = getelementptr i8, ptr %".449", i64 16
  store <4 x float> %".459", ptr %".460", align 1
  %".462" = load <4 x float>, <4 x float>* %"sum.6"
  %".463" = getelementptr i8, ptr %".449", i64 32
  store <4 x float> %".462", ptr %".463", align 1
  %".465" = load <4 x float>, <4 x float>* %"sum.7"
  %".466" = getelementptr i8, ptr %".449", i64 48
  store <4 x float> %".465", ptr %".466", align 1
  %".468" = mul i64 %".230", 4
  %".469" = getelementptr i8, ptr %"steps", i64 %".468"
  %".470" = getelementptr i8, ptr %".469", i64 4
  %".471" = load float, ptr %".470", align 1
  %".472" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".471", i32 0
  %".473" = shufflevector <4 x float> %".472", <4 x float> %".472", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".474" = load <4 x float>, <4 x float>* %"sum.8"
  %".475" = getelementptr i8, ptr %".449", i64 4160
  store <4 x float> %".474", ptr %".475", align 1
  %".477" = load <4 x float>, <4 x float>* %"sum.9"
  %".478" = getelementptr i8, ptr %".449", i64 4176
  store <4 x float> %".477", ptr %".478", align 1
  %".480" = load <4 x float>, <4 x float>* %"sum.10"
  %".481" = getelementptr i8, ptr %".449", i64 4192
  store <4 x float> %".480", ptr %".481", align 1
  %".483" = load <4 x float>, <4 x float>* %"sum.11"
  %".484" = getelementptr i8, ptr %".449", i64 4208
  store <4 x float> %".483", ptr %".484", align 1
  br label %"while.body.endif.endif"
channel.body.3:
  %".364" = load i64, i64* %"channel.3"
  %".365" = load ptr, ptr %"cells.1"
  %".366" = getelementptr i8, ptr %".365", i64 %".364"
  %".367" = load <4 x float>, <4 x float>* %"sum.4"
  %".368" = load <4 x float>, <4 x float>* %"sum.5"
  %".369" = load <4 x float>, <4 x float>* %"sum.6"
  %".370" = load <4 x float>, <4 x float>* %"sum.7"
  %".371" = load <4 x float>, <4 x float>* %"sum.8"
  %".372" = load <4 x float>, <4 x float>* %"sum.9"
  %".373" = load <4 x float>, <4 x float>* %"sum.10"
  %".374" = load <4 x float>, <4 x float>* %"sum.11"
  %".375" = load ptr, ptr %"ahead"
  %".376" = mul i64 %".22", 0
  %".377" = getelementptr i8, ptr %".375", i64 %".376"
  call void @"llvm.prefetch.p0"(ptr %".377", i32 0, i32 3, i32 1)
  %".379" = load ptr, ptr %"fetch.1"
  %".380" = mul i64 %"fetch_step", 0
  %".381" = getelementptr i8, ptr %".379", i64 %".380"
  call void @"llvm.prefetch.p0"(ptr %".381", i32 0, i32 2, i32 1)
  %".383" = load ptr, ptr %"weight.1"
  %".384" = getelementptr i8, ptr %".383", i64 0
  %".385" = load <4 x float>, ptr %".384", align 1
  %".386" = load ptr, ptr %"weight.1"
  %".387" = getelementptr i8, ptr %".386", i64 16
  %".388" = load <4 x float>, ptr %".387", align 1
  %".389" = load ptr, ptr %"weight.1"
  %".390" = getelementptr i8, ptr %".389", i64 32
  %".391" = load <4 x float>, ptr %".390", align 1
  %".392" = load ptr, ptr %"weight.1"
  %".393" = getelementptr i8, ptr %".392", i64 48
  %".394" = load <4 x float>, ptr %".393", align 1
  %".395" = getelementptr i8, ptr %".366", i64 0
  %".396" = load float, ptr %".395", align 1
  %".397" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".396", i32 0
  %".398" = shufflevector <4 x float> %".397", <4 x float> %".397", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".399" = fmul contract <4 x float> %".398", %".385"
  %".400" = fadd contract <4 x float> %".367", %".399"
  %".401" = fmul contract <4 x float> %".398", %".388"
  %".402" = fadd contract <4 x float> %".368", %".401"
  %".403" = fmul contract <4 x float> %".398", %".391"
  %".404" = fadd contract <4 x float> %".369", %".403"
  %".405" = fmul contract <4 x float> %".398", %".394"
  %".406" = fadd contract <4 x float> %".370", %".405"
  %".407" = getelementptr i8, ptr %".366", i64 4160
  %".408" = load float, ptr %".407", align 1
  %".409" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".408", i32 0
  %".410" = shufflevector <4 x float> %".409", <4 x float> %".409", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".411" = fmul contract <4 x float> %".410", %".385"
  %".412" = fadd contract <4 x float> %".371", %".411"
  %".413" = fmul contract <4 x float> %".410", %".388"
  %".414" = fadd contract <4 x float> %".372", %".413"
  %".415" = fmul contract <4 x float> %".410", %".391"
  %".416" = fadd contract <4 x float> %".373", %".415"
  %".417" = fmul contract <4 x float> %".410", %".394"
  %".418" = fadd contract <4 x float> %".374", %".417"
  store <4 x float> %".400", <4 x float>* %"sum.4"
  store <4 x float> %".402", <4 x float>* %"sum.5"
  store <4 x float> %".404", <4 x float>* %"sum.6"
  store <4 x float> %".406", <4 x float>* %"sum.7"
  store <4 x float> %".412", <4 x float>* %"sum.8"
  store <4 x float> %".414", <4 x float>* %"sum.9"
  store <4 x float> %".416", <4 x float>* %"sum.10"
  store <4 x float> %".418", <4 x float>* %"sum.11"
  %".427" = load ptr, ptr %"weight.1"
  %".428" = getelementptr i8, ptr %".427", i64 64
  store ptr %".428", ptr %"weight.1"
  %".430" = load ptr, ptr %"ahead"
  %".431" = mul i64 %".22", 1
  %".432" = getelementptr i8, ptr %".430", i64 %".431"
  store ptr %".432", ptr %"ahead"
  %".434" = load ptr, ptr %"fetch.1"
  %".435" = mul i64 %"fetch_step", 1
  %".436" = getelementptr i8, ptr %".434", i64 %".435"
  store ptr %".436", ptr %"fetch.1"
  %".438" = load i64, i64* %"channel.3"
  %".439" = add i64 %".438", 4
  store i64 %".439", i64* %"channel.3"
  %".441" = load i64, i64* %"channel.3"
  %".442" = icmp slt i64 %".441", %".359"
  br i1 %".442", label %"channel.body.3", label %"channel.end.3"
channel.end.3:
  %".444" = load ptr, ptr %"cells.1"
  %".445" = getelementptr i8, ptr %".444", i64 99840
  store ptr %".445", ptr %"cells.1"
  br label %"group.end.1.endif"
while.body.endif.endif.if:
  %".489" = load i64, i64* %"done"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.12"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.13"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.14"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.15"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.16"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.17"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.18"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.19"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.20"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.21"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.22"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.23"
  store ptr %"weights", ptr %"weight.2"
  %".503" = mul i64 %".489", 4160
  %".504" = getelementptr i8, ptr %"inputs", i64 %".503"
  store ptr %".504", ptr %"cells.2"
  %".506" = udiv i64 %"depth", 16
  store i64 0, i64* %"group.2"
  %".508" = load i64, i64* %"group.2"
  %".509" = icmp slt i64 %".508", %".506"
  br i1 %".509", label %"group.body.2", label %"group.end.2"
while.body.endif.endif.endif:
  %".814" = icmp eq i64 %".36", 4
  br i1 %".814", label %"while.body.endif.endif.endif.if", label %"while.body.endif.endif.endif.endif"
group.body.2:
  %".511" = load i64, i64* %"group.2"
  %".512" = load ptr, ptr %"cells.2"
  %".513" = getelementptr i8, ptr %".512", i64 64
  call void @"llvm.prefetch.p0"(ptr %".513", i32 0, i32 3, i32 1)
  %".515" = load ptr, ptr %"cells.2"
  %".516" = getelementptr i8, ptr %".515", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".516", i32 0, i32 3, i32 1)
  %".518" = load ptr, ptr %"cells.2"
  %".519" = getelementptr i8, ptr %".518", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".519", i32 0, i32 3, i32 1)
  %".521" = mul i64 16, 4
  store i64 0, i64* %"channel.4"
  %".523" = load i64, i64* %"channel.4"
  %".524" = icmp slt i64 %".523", %".521"
  br i1 %".524", label %"channel.body.4", label %"channel.end.4"
group.end.2:
  %".635" = urem i64 %"depth", 16
  %".636" = icmp sgt i64 %".635", 0
  br i1 %".636", label %"group.end.2.if", label %"group.end.2.endif"
channel.body.4:
  %".526" = load i64, i64* %"channel.4"
  %".527" = load ptr, ptr %"cells.2"
  %".528" = getelementptr i8, ptr %".527", i64 %".526"
  %".529" = load <4 x float>, <4 x float>* %"sum.12"
  %".530" = load <4 x float>, <4 x float>* %"sum.13"
  %".531" = load <4 x float>, <4 x float>* %"sum.14"
  %".532" = load <4 x float>, <4 x float>* %"sum.15"
  %".533" = load <4 x float>, <4 x float>* %"sum.16"
  %".534" = load <4 x float>, <4 x float>* %"sum.17"
  %".535" = load <4 x float>, <4 x float>* %"sum.18"
  %".536" = load <4 x float>, <4 x float>* %"sum.19"
  %".537" = load <4 x float>, <4 x float>* %"sum.20"
  %".538" = load <4 x float>, <4 x float>* %"sum.21"
  %".539" = load <4 x float>, <4 x float>* %"sum.22"
  %".540" = load <4 x float>, <4 x float>* %"sum.23"
  %".541" = load ptr, ptr %"ahead"
  %".542" = mul i64 %".22", 0
  %".543" = getelementptr i8, ptr %".541", i64 %".542"
  call void @"llvm.prefetch.p0"(ptr %".543", i32 0, i32 3, i32 1)
  %".545" = load ptr, ptr %"fetch.1"
  %".546" = mul i64 %"fetch_step", 0
  %".547" = getelementptr i8, ptr %".545", i64 %".546"
  call void @"llvm.prefetch.p0"(ptr %".547", i32 0, i32 2, i32 1)
  %".549" = load ptr, ptr %"weight.2"
  %".550" = getelementptr i8, ptr %".549", i64 0
  %".551" = load <4 x float>, ptr %".550", align 1
  %".552" = load ptr, ptr %"weight.2"
  %".553" = getelementptr i8, ptr %".552", i64 16
  %".554" = load <4 x float>, ptr %".553", align 1
  %".555" = load ptr, ptr %"weight.2"
  %".556" = getelementptr i8, ptr %".555", i64 32
  %".557" = load <4 x float>, ptr %".556", align 1
  %".558" = load ptr, ptr %"weight.2"
  %".559" = getelementptr i8, ptr %".558", i64 48
  %".560" = load <4 x float>, ptr %".559", align 1
  %".561" = getelementptr i8, ptr %".528", i64 0
  %".562" = load float, ptr %".561", align 1
  %".563" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".562", i32 0
  %".564" = shufflevector <4 x float> %".563", <4 x float> %".563", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".565" = fmul contract <4 x float> %".564", %".551"
  %".566" = fadd contract <4 x float> %".529", %".565"
  %".567" = fmul contract <4 x float> %".564", %".554"
  %".568" = fadd contract <4 x float> %".530", %".567"
  %".569" = fmul contract <4 x float> %".564", %".557"
  %".570" = fadd contract <4 x float> %".531", %".569"
  %".571" = fmul contract <4 x float> %".564", %".560"
  %".572" = fadd contract <4 x float> %".532", %".571"
  %".573" = getelementptr i8, ptr %".528", i64 4160
  %".574" = load float, ptr %".573", align 1
  %".575" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".574", i32 0
  %".576" = shufflevector <4 x float> %".575", <4 x float> %".575", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".577" = fmul contract <4 x float> %".576", %".551"
  %".578" = fadd contract <4 x float> %".533", %".577"
  %".579" = fmul contract <4 x float> %".576", %".554"
  %".580" = fadd contract <4 x float> %".534", %".579"
  %".581" = fmul contract <4 x float> %".576", %".557"
  %".582" = fadd contract <4 x float> %".535", %".581"
  %".583" = fmul contract <4 x float> %".576", %".560"
  %".584" = fadd contract <4 x float> %".536", %".583"
  %".585" = getelementptr i8, ptr %".528", i64 8320
  %".586" = load float, ptr %".585", align 1
  %".587" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".586", i32 0
  %".588" = shufflevector <4 x float> %".587", <4 x float> %".587", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".589" = fmul contract <4 x float> %".588", %".551"
  %".590" = fadd contract <4 x float> %".537", %".589"
  %".591" = fmul contract <4 x float> %".588", %".554"
  %".592" = fadd contract <4 x float> %".538", %".591"
  %".593" = fmul contract <4 x float> %".588", %".557"
  %".594" = fadd contract <4 x float> %".539", %".593"
  %".595" = fmul contract <4 x float> %".588", %".560"
  %".596" = fadd contract <4 x float> %".540", %".595"
  store <4 x float> %".566", <4 x float>* %"sum.12"
  store <4 x float> %".568", <4 x float>* %"sum.13"
  store <4 x float> %".570", <4 x float>* %"sum.14"
  store <4 x float> %".572", <4 x float>* %"sum.15"
  store <4 x float> %".578", <4 x float>* %"sum.16"
  store <4 x float> %".580", <4 x float>* %"sum.17"
  store <4 x float> %".582", <4 x float>* %"sum.18"
  store <4 x float> %".584", <4 x float>* %"sum.19"
  store <4 x float> %".590", <4 x float>* %"sum.20"
  store <4 x float> %".592", <4 x float>* %"sum.21"
  store <4 x float> %".594", <4 x float>* %"sum.22"
  store <4 x float> %".596", <4 x float>* %"sum.23"
  %".609" = load ptr, ptr %"weight.2"
  %".610" = getelementptr i8, ptr %".609", i64 64
  store ptr %".610", ptr %"weight.2"
  %".612" = load ptr, ptr %"ahead"
  %".613" = mul i64 %".22", 1
  %".614" = getelementptr i8, ptr %".612", i64 %".613"
  store ptr %".614", ptr %"ahead"
  %".616" = load ptr, ptr %"fetch.1"
  %".617" = mul i64 %"fetch_step", 1
  %".618" = getelementptr i8, ptr %".616", i64 %".617"
  store ptr %".618", ptr %"fetch.1"
  %".620" = load i64, i64* %"channel.4"
  %".621" = add i64 %".620", 4
  store i64 %".621", i64* %"channel.4"
  %".623" = load i64, i64* %"channel.4"
  %".624" = icmp slt i64 %".623", %".521"
  br i1 %".624", label %"channel.body.4", label %"channel.end.4"
channel.end.4:
  %".626" = load ptr, ptr %"cells.2"
  %".627" = getelementptr i8, ptr %".626", i64 99840
  store ptr %".627", ptr %"cells.2"
  %".629" = load i64, i64* %"group.2"
  %".630" = add i64 %".629", 1
  store i64 %".630", i64* %"group.2"
  %".632" = load i64, i64* %"group.2"
  %".633" = icmp slt i64 %".632", %".506"
  br i1 %".633", label %"group.body.2", label %"group.end.2"
group.end.2.if:
  %".638" = urem i64 %"depth", 16
  %".639" = load ptr, ptr %"cells.2"
  %".640" = getelementptr i8, ptr %".639", i64 64
  call void @"llvm.prefetch.p0"(ptr %".640", i32 0, i32 3, i32 1)
  %".642" = load ptr, ptr %"cells.2"
  %".643" = getelementptr i8, ptr %".642", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".643", i32 0, i32 3, i32 1)
  %".645" = load ptr, ptr %"cells.2"
  %".646" = getelementptr i8, ptr %".645", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".646", i32 0, i32 3, i32 1)
  %".648" = mul i64 %".638", 4
  store i64 0, i64* %"channel.5"
  %".650" = load i64, i64* %"channel.5"
  %".651" = icmp slt i64 %".650", %".648"
  br i1 %".651", label %"channel.body.5", label %"channel.end.5"
group.end.2.endif:
  %".757" = mul i64 %".489", 4160
  %".758" = getelementptr i8, ptr %"outputs", i64 %".757"
  %".759" = mul i64 %".489", 4
  %".760" = getelementptr i8, ptr %"steps", i64 %".759"
  %".761" = getelementptr i8, ptr %".760", i64 0
  %".762" = load float, ptr %".761", align 1
  %".763" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".762", i32 0
  %".764" = shufflevector <4 x float> %".763", <4 x float> %".763", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".765" = load <4 x float>, <4 x float>* %"sum.12"
  %".766" = getelementptr i8, ptr %".758", i64 0
  store <4 x float> %".765", ptr %".766", align 1
  %".768" = load <4 x float>, <4 x float>* %"sum.13"
  %".769" = getelementptr i8, ptr %".758", i64 16
  store <4 x float> %".768", ptr %".769", align 1
  %".771" = load <4 x float>, <4 x float>* %"sum.14"
  %".772" = getelementptr i8, ptr %".758", i64 32
  store <4 x float> %".771", ptr %".772", align 1
  %".774" = load <4 x float>, <4 x float>* %"sum.15"
  %".775" = getelementptr i8, ptr %".758", i64 48
  store <4 x float> %".774", ptr %".775", align 1
  %".777" = mul i64 %".489", 4
  %".778" = getelementptr i8, ptr %"steps", i64 %".777"
  %".779" = getelementptr i8, ptr %".778", i64 4
  %".780" = load float, ptr %".779", align 1
  %".781" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".780", i32 0
  %".782" = shufflevector <4 x float> %".781", <4 x float> %".781", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".783" = load <4 x float>, <4 x float>* %"sum.16"
  %".784" = getelementptr i8, ptr %".758", i64 4160
  store <4 x float> %".783", ptr %".784", align 1
  %".786" = load <4 x float>, <4 x float>* %"sum.17"
  %".787" = getelementptr i8, ptr %".758", i64 4176
  store <4 x float> %".786", ptr %".787", align 1
  %".789" = load <4 x float>, <4 x float>* %"sum.18"
  %".790" = getelementptr i8, ptr %".758", i64 4192
  store <4 x float> %".789", ptr %".790", align 1
  %".792" = load <4 x float>, <4 x float>* %"sum.19"
  %".793" = getelementptr i8, ptr %".758", i64 4208
  store <4 x float> %".792", ptr %".793", align 1
  %".795" = mul i64 %".489", 4
  %".796" = getelementptr i8, ptr %"steps", i64 %".795"
  %".797" = getelementptr i8, ptr %".796", i64 8
  %".798" = load float, ptr %".797", align 1
  %".799" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".798", i32 0
  %".800" = shufflevector <4 x float> %".799", <4 x float> %".799", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".801" = load <4 x float>, <4 x float>* %"sum.20"
  %".802" = getelementptr i8, ptr %".758", i64 8320
  store <4 x float> %".801", ptr %".802", align 1
  %".804" = load <4 x float>, <4 x float>* %"sum.21"
  %".805" = getelementptr i8, ptr %".758", i64 8336
  store <4 x float> %".804", ptr %".805", align 1
  %".807" = load <4 x float>, <4 x float>* %"sum.22"
  %".808" = getelementptr i8, ptr %".758", i64 8352
  store <4 x float> %".807", ptr %".808", align 1
  %".810" = load <4 x float>, <4 x float>* %"sum.23"
  %".811" = getelementptr i8, ptr %".758", i64 8368
  store <4 x float> %".810", ptr %".811", align 1
  br label %"while.body.endif.endif.endif"
channel.body.5:
  %".653" = load i64, i64* %"channel.5"
  %".654" = load ptr, ptr %"cells.2"
  %".655" = getelementptr i8, ptr %".654", i64 %".653"
  %".656" = load <4 x float>, <4 x float>* %"sum.12"
  %".657" = load <4 x float>, <4 x float>* %"sum.13"
  %".658" = load <4 x float>, <4 x float>* %"sum.14"
  %".659" = load <4 x float>, <4 x float>* %"sum.15"
  %".660" = load <4 x float>, <4 x float>* %"sum.16"
  %".661" = load <4 x float>, <4 x float>* %"sum.17"
  %".662" = load <4 x float>, <4 x float>* %"sum.18"
  %".663" = load <4 x float>, <4 x float>* %"sum.19"
  %".664" = load <4 x float>, <4 x float>* %"sum.20"
  %".665" = load <4 x float>, <4 x float>* %"sum.21"
  %".666" = load <4 x float>, <4 x float>* %"sum.22"
  %".667" = load <4 x float>, <4 x float>* %"sum.23"
  %".668" = load ptr, ptr %"ahead"
  %".669" = mul i64 %".22", 0
  %".670" = getelementptr i8, ptr %".668", i64 %".669"
  call void @"llvm.prefetch.p0"(ptr %".670", i32 0, i32 3, i32 1)
  %".672" = load ptr, ptr %"fetch.1"
  %".673" = mul i64 %"fetch_step", 0
  %".674" = getelementptr i8, ptr %".672", i64 %".673"
  call void @"llvm.prefetch.p0"(ptr %".674", i32 0, i32 2, i32 1)
  %".676" = load ptr, ptr %"weight.2"
  %".677" = getelementptr i8, ptr %".676", i64 0
  %".678" = load <4 x float>, ptr %".677", align 1
  %".679" = load ptr, ptr %"weight.2"
  %".680" = getelementptr i8, ptr %".679", i64 16
  %".681" = load <4 x float>, ptr %".680", align 1
  %".682" = load ptr, ptr %"weight.2"
  %".683" = getelementptr i8, ptr %".682", i64 32
  %".684" = load <4 x float>, ptr %".683", align 1
  %".685" = load ptr, ptr %"weight.2"
  %".686" = getelementptr i8, ptr %".685", i64 48
  %".687" = load <4 x float>, ptr %".686", align 1
  %".688" = getelementptr i8, ptr %".655", i64 0
  %".689" = load float, ptr %".688", align 1
  %".690" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".689", i32 0
  %".691" = shufflevector <4 x float> %".690", <4 x float> %".690", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".692" = fmul contract <4 x float> %".691", %".678"
  %".693" = fadd contract <4 x float> %".656", %".692"
  %".694" = fmul contract <4 x float> %".691", %".681"
  %".695" = fadd contract <4 x float> %".657", %".694"
  %".696" = fmul contract <4 x float> %".691", %".684"
  %".697" = fadd contract <4 x float> %".658", %".696"
  %".698" = fmul contract <4 x float> %".691", %".687"
  %".699" = fadd contract <4 x float> %".659", %".698"
  %".700" = getelementptr i8, ptr %".655", i64 4160
  %".701" = load float, ptr %".700", align 1
  %".702" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".701", i32 0
  %".703" = shufflevector <4 x float> %".702", <4 x float> %".702", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".704" = fmul contract <4 x float> %".703", %".678"
  %".705" = fadd contract <4 x float> %".660", %".704"
  %".706" = fmul contract <4 x float> %".703", %".681"
  %".707" = fadd contract <4 x float> %".661", %".706"
  %".708" = fmul contract <4 x float> %".703", %".684"
  %".709" = fadd contract <4 x float> %".662", %".708"
  %".710" = fmul contract <4 x float> %".703", %".687"
  %".711" = fadd contract <4 x float> %".663", %".710"
  %".712" = getelementptr i8, ptr %".655", i64 8320
  %".713" = load float, ptr %".712", align 1
  %".714" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".713", i32 0
  %".715" = shufflevector <4 x float> %".714", <4 x float> %".714", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".716" = fmul contract <4 x float> %".715", %".678"
  %".717" = fadd contract <4 x float> %".664", %".716"
  %".718" = fmul contract <4 x float> %".715", %".681"
  %".719" = fadd contract <4 x float> %".665", %".718"
  %".720" = fmul contract <4 x float> %".715", %".684"
  %".721" = fadd contract <4 x float> %".666", %".720"
  %".722" = fmul contract <4 x float> %".715", %".687"
  %".723" = fadd contract <4 x float> %".667", %".722"
  store <4 x float> %".693", <4 x float>* %"sum.12"
  store <4 x float> %".695", <4 x float>* %"sum.13"
  store <4 x float> %".697", <4 x float>* %"sum.14"
  store <4 x float> %".699", <4 x float>* %"sum.15"
  store <4 x float> %".705", <4 x float>* %"sum.16"
  store <4 x float> %".707", <4 x float>* %"sum.17"
  store <4 x float> %".709", <4 x float>* %"sum.18"
  store <4 x float> %".711", <4 x float>* %"sum.19"
  store <4 x float> %".717", <4 x float>* %"sum.20"
  store <4 x float> %".719", <4 x float>* %"sum.21"
  store <4 x float> %".721", <4 x float>* %"sum.22"
  store <4 x float> %".723", <4 x float>* %"sum.23"
  %".736" = load ptr, ptr %"weight.2"
  %".737" = getelementptr i8, ptr %".736", i64 64
  store ptr %".737", ptr %"weight.2"
  %".739" = load ptr, ptr %"ahead"
  %".740" = mul i64 %".22", 1
  %".741" = getelementptr i8, ptr %".739", i64 %".740"
  store ptr %".741", ptr %"ahead"
  %".743" = load ptr, ptr %"fetch.1"
  %".744" = mul i64 %"fetch_step", 1
  %".745" = getelementptr i8, ptr %".743", i64 %".744"
  store ptr %".745", ptr %"fetch.1"
  %".747" = load i64, i64* %"channel.5"
  %".748" = add i64 %".747", 4
  store i64 %".748", i64* %"channel.5"
  %".750" = load i64, i64* %"channel.5"
  %".751" = icmp slt i64 %".750", %".648"
  br i1 %".751", label %"channel.body.5", label %"channel.end.5"
channel.end.5:
  %".753" = load ptr, ptr %"cells.2"
  %".754" = getelementptr i8, ptr %".753", i64 99840
  store ptr %".754", ptr %"cells.2"
  br label %"group.end.2.endif"
while.body.endif.endif.endif.if:
  %".816" = load i64, i64* %"done"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.24"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.25"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.26"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.27"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.28"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.29"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.30"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.31"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.32"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.33"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.34"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.35"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.36"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.37"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.38"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.39"
  store ptr %"weights", ptr %"weight.3"
  %".834" = mul i64 %".816", 4160
  %".835" = getelementptr i8, ptr %"inputs", i64 %".834"
  store ptr %".835", ptr %"cells.3"
  %".837" = udiv i64 %"depth", 16
  store i64 0, i64* %"group.3"
  %".839" = load i64, i64* %"group.3"
  %".840" = icmp slt i64 %".839", %".837"
  br i1 %".840", label %"group.body.3", label %"group.end.3"
while.body.endif.endif.endif.endif:
  %".1209" = icmp eq i64 %".36", 5
  br i1 %".1209", label %"while.body.endif.endif.endif.endif.if", label %"while.body.endif.endif.endif.endif.endif"
group.body.3:
  %".842" = load i64, i64* %"group.3"
  %".843" = load ptr, ptr %"cells.3"
  %".844" = getelementptr i8, ptr %".843", i64 64
  call void @"llvm.prefetch.p0"(ptr %".844", i32 0, i32 3, i32 1)
  %".846" = load ptr, ptr %"cells.3"
  %".847" = getelementptr i8, ptr %".846", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".847", i32 0, i32 3, i32 1)
  %".849" = load ptr, ptr %"cells.3"
  %".850" = getelementptr i8, ptr %".849", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".850", i32 0, i32 3, i32 1)
  %".852" = load ptr, ptr %"cells.3"
  %".853" = getelementptr i8, ptr %".852", i64 12544
  call void @"llvm.prefetch.p0"(ptr %".853", i32 0, i32 3, i32 1)
  %".855" = mul i64 16, 4
  store i64 0, i64* %"channel.6"
  %".857" = load i64, i64* %"channel.6"
  %".858" = icmp slt i64 %".857", %".855"
  br i1 %".858", label %"channel.body.6", label %"channel.end.6"
group.end.3:
  %".989" = urem i64 %"depth", 16
  %".990" = icmp sgt i64 %".989", 0
  br i1 %".990", label %"group.end.3.if", label %"group.end.3.endif"
channel.body.6:
  %".860" = load i64, i64* %"channel.6"
  %".861" = load ptr, ptr %"cells.3"
  %".862" = getelementptr i8, ptr %".861", i64 %".860"
  %".863" = load <4 x float>, <4 x float>* %"sum.24"
  %".864" = load <4 x float>, <4 x float>* %"sum.25"
  %".865" = load <4 x float>, <4 x float>* %"sum.26"
  %".866" = load <4 x float>, <4 x float>* %"sum.27"
  %".867" = load <4 x float>, <4 x float>* %"sum.28"
  %".868" = load <4 x float>, <4 x float>* %"sum.29"
  %".869" = load <4 x float>, <4 x float>* %"sum.30"
  %".870" = load <4 x float>, <4 x float>* %"sum.31"
  %".871" = load <4 x float>, <4 x float>* %"sum.32"
  %".872" = load <4 x float>, <4 x float>* %"sum.33"
  %".873" = load <4 x float>, <4 x float>* %"sum.34"
  %".874" = load <4 x float>, <4 x float>* %"sum.35"
  %".875" = load <4 x float>, <4 x float>* %"sum.36"
  %".876" = load <4 x float>, <4 x float>* %"sum.37"
  %".877" = load <4 x float>, <4 x float>* %"sum.38"
  %".878" = load <4 x float>, <4 x float>* %"sum.39"
  %".879" = load ptr, ptr %"ahead"
  %".880" = mul i64 %".22", 0
  %".881" = getelementptr i8, ptr %".879", i64 %".880"
  call void @"llvm.prefetch.p0"(ptr %".881", i32 0, i32 3, i32 1)
  %".883" = load ptr, ptr %"fetch.1"
  %".884" = mul i64 %"fetch_step", 0
  %".885" = getelementptr i8, ptr %".883", i64 %".884"
  call void @"llvm.prefetch.p0"(ptr %".885", i32 0, i32 2, i32 1)
  %".887" = load ptr, ptr %"weight.3"
  %".888" = getelementptr i8, ptr %".887", i64 0
  %".889" = load <4 x float>, ptr %".888", align 1
  %".890" = load ptr, ptr %"weight.3"
  %".891" = getelementptr i8, ptr %".890", i64 16
  %".892" = load <4 x float>, ptr %".891", align 1
  %".893" = load ptr, ptr %"weight.3"
  %".894" = getelementptr i8, ptr %".893", i64 32
  %".895" = load <4 x float>, ptr %".894", align 1
  %".896" = load ptr, ptr %"weight.3"
  %".897" = getelementptr i8, ptr %".896", i64 48
  %".898" = load <4 x float>, ptr %".897", align 1
  %".899" = getelementptr i8, ptr %".862", i64 0
  %".900" = load float, ptr %".899", align 1
  %".901" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".900", i32 0
  %".902" = shufflevector <4 x float> %".901", <4 x float> %".901", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".903" = fmul contract <4 x float> %".902", %".889"
  %".904" = fadd contract <4 x float> %".863", %".903"
  %".905" = fmul contract <4 x float> %".902", %".892"
  %".906" = fadd contract <4 x float> %".864", %".905"
  %".907" = fmul contract <4 x float> %".902", %".895"
  %".908" = fadd contract <4 x float> %".865", %".907"
  %".909" = fmul contract <4 x float> %".902", %".898"
  %".910" = fadd contract <4 x float> %".866", %".909"
  %".911" = getelementptr i8, ptr %".862", i64 4160
  %".912" = load float, ptr %".911", align 1
  %".913" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".912", i32 0
  %".914" = shufflevector <4 x float> %".913", <4 x float> %".913", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".915" = fmul contract <4 x float> %".914", %".889"
  %".916" = fadd contract <4 x float> %".867", %".915"
  %".917" = fmul contract <4 x float> %".914", %".892"
  %".918" = fadd contract <4 x float> %".868", %".917"
  %".919" = fmul contract <4 x float> %".914", %".895"
  %".920" = fadd contract <4 x float> %".869", %".919"
  %".921" = fmul contract <4 x float> %".914", %".898"
  %".922" = fadd contract <4 x float> %".870", %".921"
  %".923" = getelementptr i8, ptr %".862", i64 8320
  %".924" = load float, ptr %".923", align 1
  %".925" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".924", i32 0
  %".926" = shufflevector <4 x float> %".925", <4 x float> %".925", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".927" = fmul contract <4 x float> %".926", %".889"
  %".928" = fadd contract <4 x float> %".871", %".927"
  %".929" = fmul contract <4 x float> %".926", %".892"
  %".930" = fadd contract <4 x float> %".872", %".929"
  %".931" = fmul contract <4 x float> %".926", %".895"
  %".932" = fadd contract <4 x float> %".873", %".931"
  %".933" = fmul contract <4 x float> %".926", %".898"
  %".934" = fadd contract <4 x float> %".874", %".933"
  %".935" = getelementptr i8, ptr %".862", i64 12480
  %".936" = load float, ptr %".935", align 1
  %".937" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".936", i32 0
  %".938" = shufflevector <4 x float> %".937", <4 x float> %".937", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".939" = fmul contract <4 x float> %".938", %".889"
  %".940" = fadd contract <4 x float> %".875", %".939"
  %".941" = fmul contract <4 x float> %".938", %".892"
  %".942" = fadd contract <4 x float> %".876", %".941"
  %".943" = fmul contract <4 x float> %".938", %".895"
  %".944" = fadd contract <4 x float> %".877", %".943"
  %".945" = fmul contract <4 x float> %".938", %".898"
  %".946" = fadd contract <4 x float> %".878", %".945"
  store <4 x float> %".904", <4 x float>* %"sum.24"
  store <4 x float> %".906", <4 x float>* %"sum.25"
  store <4 x float> %".908", <4 x float>* %"sum.26"
  store <4 x float> %".910", <4 x float>* %"sum.27"
  store <4 x float> %".916", <4 x float>* %"sum.28"
  store <4 x float> %".918", <4 x float>* %"sum.29"
  store <4 x float> %".920", <4 x float>* %"sum.30"
  store <4 x float> %".922", <4 x float>* %"sum.31"
  store <4 x float> %".928", <4 x float>* %"sum.32"
  store <4 x float> %".930", <4 x float>* %"sum.33"
  store <4 x float> %".932", <4 x float>* %"sum.34"
  store <4 x float> %".934", <4 x float>* %"sum.35"
  store <4 x float> %".940", <4 x float>* %"sum.36"
  store <4 x float> %".942", <4 x float>* %"sum.37"
  store <4 x float> %".944", <4 x float>* %"sum.38"
  store <4 x float> %".946", <4 x float>* %"sum.39"
  %".963" = load ptr, ptr %"weight.3"
  %".964" = getelementptr i8, ptr %".963", i64 64
  store ptr %".964", ptr %"weight.3"
  %".966" = load ptr, ptr %"ahead"
  %".967" = mul i64 %".22", 1
  %".968" = getelementptr i8, ptr %".966", i64 %".967"
  store ptr %".968", ptr %"ahead"
  %".970" = load ptr, ptr %"fetch.1"
  %".971" = mul i64 %"fetch_step", 1
  %".972" = getelementptr i8, ptr %".970", i64 %".971"
  store ptr %".972", ptr %"fetch.1"
  %".974" = load i64, i64* %"channel.6"
  %".975" = add i64 %".974", 4
  store i64 %".975", i64* %"channel.6"
  %".977" = load i64, i64* %"channel.6"
  %".978" = icmp slt i64 %".977", %".855"
  br i1 %".978", label %"channel.body.6", label %"channel.end.6"
channel.end.6:
  %".980" = load ptr, ptr %"cells.3"
  %".981" = getelementptr i8, ptr %".980", i64 99840
  store ptr %".981", ptr %"cells.3"
  %".983" = load i64, i64* %"group.3"
  %".984" = add i64 %".983", 1
  store i64 %".984", i64* %"group.3"
  %".986" = load i64, i64* %"group.3"
  %".987" = icmp slt i64 %".986", %".837"
  br i1 %".987", label %"group.body.3", label %"group.end.3"
group.end.3.if:
  %".992" = urem i64 %"depth", 16
  %".993" = load ptr, ptr %"cells.3"
  %".994" = getelementptr i8, ptr %".993", i64 64
  call void @"llvm.prefetch.p0"(ptr %".994", i32 0, i32 3, i32 1)
  %".996" = load ptr, ptr %"cells.3"
  %".997" = getelementptr i8, ptr %".996", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".997", i32 0, i32 3, i32 1)
  %".999" = load ptr, ptr %"cells.3"
  %".1000" = getelementptr i8, ptr %".999", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".1000", i32 0, i32 3, i32 1)
  %".1002" = load ptr, ptr %"cells.3"
  %".1003" = getelementptr i8, ptr %".1002", i64 12544
  call void @"llvm.prefetch.p0"(ptr %".1003", i32 0, i32 3, i32 1)
  %".1005" = mul i64 %".992", 4
  store i64 0, i64* %"channel.7"
  %".1007" = load i64, i64* %"channel.7"
  %".1008" = icmp slt i64 %".1007", %".1005"
  br i1 %".1008", label %"channel.body.7", label %"channel.end.7"
group.end.3.endif:
  %".1134" = mul i64 %".816", 4160
  %".1135" = getelementptr i8, ptr %"outputs", i64 %".1134"
  %".1136" = mul i64 %".816", 4
  %".1137" = getelementptr i8, ptr %"steps", i64 %".1136"
  %".1138" = getelementptr i8, ptr %".1137", i64 0
  %".1139" = load float, ptr %".1138", align 1
  %".1140" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1139", i32 0
  %".1141" = shufflevector <4 x float> %".1140", <4 x float> %".1140", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1142" = load <4 x float>, <4 x float>* %"sum.24"
  %".1143" = getelementptr i8, ptr %".1135", i64 0
  store <4 x float> %".1142", ptr %".1143", align 1
  %".1145" = load <4 x float>, <4 x float>* %"sum.25"
  %".1146" = getelementptr i8, ptr %".1135", i64 16
  store <4 x float> %".1145", ptr %".1146", align 1
  %".1148" = load <4 x float>, <4 x float>* %"sum.26"
  %".1149" = getelementptr i8, ptr %".1135", i64 32
  store <4 x float> %".1148", ptr %".1149", align 1
  %".1151" = load <4 x float>, <4 x float>* %"sum.27"
  %".1152" = getelementptr i8, ptr %".1135", i64 48
  store <4 x float> %".1151", ptr %".1152", align 1
  %".1154" = mul i64 %".816", 4
  %".1155" = getelementptr i8, ptr %"steps", i64 %".1154"
  %".1156" = getelementptr i8, ptr %".1155", i64 4
  %".1157" = load float, ptr %".1156", align 1
  %".1158" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1157", i32 0
  %".1159" = shufflevector <4 x float> %".1158", <4 x float> %".1158", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1160" = load <4 x float>, <4 x float>* %"sum.28"
  %".1161" = getelementptr i8, ptr %".1135", i64 4160
  store <4 x float> %".1160", ptr %".1161", align 1
  %".1163" = load <4 x float>, <4 x float>* %"sum.29"
  %".1164" = getelementptr i8, ptr %".1135", i64 4176
  store <4 x float> %".1163", ptr %".1164", align 1
  %".1166" = load <4 x float>, <4 x float>* %"sum.30"
  %".1167" = getelementptr i8, ptr %".1135", i64 4192
  store <4 x float> %".1166", ptr %".1167", align 1
  %".1169" = load <4 x float>, <4 x float>* %"sum.31"
  %".1170" = getelementptr i8, ptr %".1135", i64 4208
  store <4 x float> %".1169", ptr %".1170", align 1
  %".1172" = mul i64 %".816", 4
  %".1173" = getelementptr i8, ptr %"steps", i64 %".1172"
  %".1174" = getelementptr i8, ptr %".1173", i64 8
  %".1175" = load float, ptr %".1174", align 1
  %".1176" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1175", i32 0
  %".1177" = shufflevector <4 x float> %".1176", <4 x float> %".1176", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1178" = load <4 x float>, <4 x float>* %"sum.32"
  %".1179" = getelementptr i8, ptr %".1135", i64 8320
  store <4 x float> %".1178", ptr %".1179", align 1
  %".1181" = load <4 x float>, <4 x float>* %"sum.33"
  %".1182" = getelementptr i8, ptr %".1135", i64 8336
  store <4 x float> %".1181", ptr %".1182", align 1
  %".1184" = load <4 x float>, <4 x float>* %"sum.34"
  %".1185" = getelementptr i8, ptr %".1135", i64 8352
  store <4 x float> %".1184", ptr %".1185", align 1
  %".1187" = load <4 x float>, <4 x float>* %"sum.35"
  %".1188" = getelementptr i8, ptr %".1135", i64 8368
  store <4 x float> %".1187", ptr %".1188", align 1
  %".1190" = mul i64 %".816", 4
  %".1191" = getelementptr i8, ptr %"steps", i64 %".1190"
  %".1192" = getelementptr i8, ptr %".1191", i64 12
  %".1193" = load float, ptr %".1192", align 1
  %".1194" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1193", i32 0
  %".1195" = shufflevector <4 x float> %".1194", <4 x float> %".1194", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1196" = load <4 x float>, <4 x float>* %"sum.36"
  %".1197" = getelementptr i8, ptr %".1135", i64 12480
  store <4 x float> %".1196", ptr %".1197", align 1
  %".1199" = load <4 x float>, <4 x float>* %"sum.37"
  %".1200" = getelementptr i8, ptr %".1135", i64 12496
  store <4 x float> %".1199", ptr %".1200", align 1
  %".1202" = load <4 x float>, <4 x float>* %"sum.38"
  %".1203" = getelementptr i8, ptr %".1135", i64 12512
  store <4 x float> %".1202", ptr %".1203", align 1
  %".1205" = load <4 x float>, <4 x float>* %"sum.39"
  %".1206" = getelementptr i8, ptr %".1135", i64 12528
  store <4 x float> %".1205", ptr %".1206", align 1
  br label %"while.body.endif.endif.endif.endif"
channel.body.7:
  %".1010" = load i64, i64* %"channel.7"
  %".1011" = load ptr, ptr %"cells.3"
  %".1012" = getelementptr i8, ptr %".1011", i64 %".1010"
  %".1013" = load <4 x float>, <4 x float>* %"sum.24"
  %".1014" = load <4 x float>, <4 x float>* %"sum.25"
  %".1015" = load <4 x float>, <4 x float>* %"sum.26"
  %".1016" = load <4 x float>, <4 x float>* %"sum.27"
  %".1017" = load <4 x float>, <4 x float>* %"sum.28"
  %".1018" = load <4 x float>, <4 x float>* %"sum.29"
  %".1019" = load <4 x float>, <4 x float>* %"sum.30"
  %".1020" = load <4 x float>, <4 x float>* %"sum.31"
  %".1021" = load <4 x float>, <4 x float>* %"sum.32"
  %".1022" = load <4 x float>, <4 x float>* %"sum.33"
  %".1023" = load <4 x float>, <4 x float>* %"sum.34"
  %".1024" = load <4 x float>, <4 x float>* %"sum.35"
  %".1025" = load <4 x float>, <4 x float>* %"sum.36"
  %".1026" = load <4 x float>, <4 x float>* %"sum.37"
  %".1027" = load <4 x float>, <4 x float>* %"sum.38"
  %".1028" = load <4 x float>, <4 x float>* %"sum.39"
  %".1029" = load ptr, ptr %"ahead"
  %".1030" = mul i64 %".22", 0
  %".1031" = getelementptr i8, ptr %".1029", i64 %".1030"
  call void @"llvm.prefetch.p0"(ptr %".1031", i32 0, i32 3, i32 1)
  %".1033" = load ptr, ptr %"fetch.1"
  %".1034" = mul i64 %"fetch_step", 0
  %".1035" = getelementptr i8, ptr %".1033", i64 %".1034"
  call void @"llvm.prefetch.p0"(ptr %".1035", i32 0, i32 2, i32 1)
  %".1037" = load ptr, ptr %"weight.3"
  %".1038" = getelementptr i8, ptr %".1037", i64 0
  %".1039" = load <4 x float>, ptr %".1038", align 1
  %".1040" = load ptr, ptr %"weight.3"
  %".1041" = getelementptr i8, ptr %".1040", i64 16
  %".1042" = load <4 x float>, ptr %".1041", align 1
  %".1043" = load ptr, ptr %"weight.3"
  %".1044" = getelementptr i8, ptr %".1043", i64 32
  %".1045" = load <4 x float>, ptr %".1044", align 1
  %".1046" = load ptr, ptr %"weight.3"
  %".1047" = getelementptr i8, ptr %".1046", i64 48
  %".1048" = load <4 x float>, ptr %".1047", align 1
  %".1049" = getelementptr i8, ptr %".1012", i64 0
  %".1050" = load float, ptr %".1049", align 1
  %".1051" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1050", i32 0
  %".1052" = shufflevector <4 x float> %".1051", <4 x float> %".1051", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1053" = fmul contract <4 x float> %".1052", %".1039"
  %".1054" = fadd contract <4 x float> %".1013", %".1053"
  %".1055" = fmul contract <4 x float> %".1052", %".1042"
  %".1056" = fadd contract <4 x float> %".1014", %".1055"
  %".1057" = fmul contract <4 x float> %".1052", %".1045"
  %".1058" = fadd contract <4 x float> %".1015", %".1057"
  %".1059" = fmul contract <4 x float> %".1052", %".1048"
  %".1060" = fadd contract <4 x float> %".1016", %".1059"
  %".1061" = getelementptr i8, ptr %".1012", i64 4160
  %".1062" = load float, ptr %".1061", align 1
  %".1063" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1062", i32 0
  %".1064" = shufflevector <4 x float> %".1063", <4 x float> %".1063", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1065" = fmul contract <4 x float> %".1064", %".1039"
  %".1066" = fadd contract <4 x float> %".1017", %".1065"
  %".1067" = fmul contract <4 x float> %".1064", %".1042"
  %".1068" = fadd contract <4 x float> %".1018", %".1067"
  %".1069" = fmul contract <4 x float> %".1064", %".1045"
  %".1070" = fadd contract <4 x float> %".1019", %".1069"
  %".1071" = fmul contract <4 x float> %".1064", %".1048"
  %".1072" = fadd contract <4 x float> %".1020", %".1071"
  %".1073" = getelementptr i8, ptr %".1012", i64 8320
  %".1074" = load float, ptr %".1073", align 1
  %".1075" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1074", i32 0
  %".1076" = shufflevector <4 x float> %".1075", <4 x float> %".1075", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1077" = fmul contract <4 x float> %".1076", %".1039"
  %".1078" = fadd contract <4 x float> %".1021", %".1077"
  %".1079" = fmul contract <4 x float> %".1076", %".1042"
  %".1080" = fadd contract <4 x float> %".1022", %".1079"
  %".1081" = fmul contract <4 x float> %".1076", %".1045"
  %".1082" = fadd contract <4 x float> %".1023", %".1081"
  %".1083" = fmul contract <4 x float> %".1076", %".1048"
  %".1084" = fadd contract <4 x float> %".1024", %".1083"
  %".1085" = getelementptr i8, ptr %".1012", i64 12480
  %".1086" = load float, ptr %".1085", align 1
  %".1087" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1086", i32 0
  %".1088" = shufflevector <4 x float> %".1087", <4 x float> %".1087", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1089" = fmul contract <4 x float> %".1088", %".1039"
  %".1090" = fadd contract <4 x float> %".1025", %".1089"
  %".1091" = fmul contract <4 x float> %".1088", %".1042"
  %".1092" = fadd contract <4 x float> %".1026", %".1091"
  %".1093" = fmul contract <4 x float> %".1088", %".1045"
  %".1094" = fadd contract <4 x float> %".1027", %".1093"
  %".1095" = fmul contract <4 x float> %".1088", %".1048"
  %".1096" = fadd contract <4 x float> %".1028", %".1095"
  store <4 x float> %".1054", <4 x float>* %"sum.24"
  store <4 x float> %".1056", <4 x float>* %"sum.25"
  store <4 x float> %".1058", <4 x float>* %"sum.26"
  store <4 x float> %".1060", <4 x float>* %"sum.27"
  store <4 x float> %".1066", <4 x float>* %"sum.28"
  store <4 x float> %".1068", <4 x float>* %"sum.29"
  store <4 x float> %".1070", <4 x float>* %"sum.30"
  store <4 x float> %".1072", <4 x float>* %"sum.31"
  store <4 x float> %".1078", <4 x float>* %"sum.32"
  store <4 x float> %".1080", <4 x float>* %"sum.33"
  store <4 x float> %".1082", <4 x float>* %"sum.34"
  store <4 x float> %".1084", <4 x float>* %"sum.35"
  store <4 x float> %".1090", <4 x float>* %"sum.36"
  store <4 x float> %".1092", <4 x float>* %"sum.37"
  store <4 x float> %".1094", <4 x float>* %"sum.38"
  store <4 x float> %".1096", <4 x float>* %"sum.39"
  %".1113" = load ptr, ptr %"weight.3"
  %".1114" = getelementptr i8, ptr %".1113", i64 64
  store ptr %".1114", ptr %"weight.3"
  %".1116" = load ptr, ptr %"ahead"
  %".1117" = mul i64 %".22", 1
  %".1118" = getelementptr i8, ptr %".1116", i64 %".1117"
  store ptr %".1118", ptr %"ahead"
  %".1120" = load ptr, ptr %"fetch.1"
  %".1121" = mul i64 %"fetch_step", 1
  %".1122" = getelementptr i8, ptr %".1120", i64 %".1121"
  store ptr %".1122", ptr %"fetch.1"
  %".1124" = load i64, i64* %"channel.7"
  %".1125" = add i64 %".1124", 4
  store i64 %".1125", i64* %"channel.7"
  %".1127" = load i64, i64* %"channel.7"
  %".1128" = icmp slt i64 %".1127", %".1005"
  br i1 %".1128", label %"channel.body.7", label %"channel.end.7"
channel.end.7:
  %".1130" = load ptr, ptr %"cells.3"
  %".1131" = getelementptr i8, ptr %".1130", i64 99840
  store ptr %".1131", ptr %"cells.3"
  br label %"group.end.3.endif"
while.body.endif.endif.endif.endif.if:
  %".1211" = load i64, i64* %"done"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.40"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.41"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.42"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.43"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.44"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.45"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.46"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.47"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.48"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.49"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.50"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.51"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.52"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.53"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.54"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.55"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.56"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.57"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.58"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.59"
  store ptr %"weights", ptr %"weight.4"
  %".1233" = mul i64 %".1211", 4160
  %".1234" = getelementptr i8, ptr %"inputs", i64 %".1233"
  store ptr %".1234", ptr %"cells.4"
  %".1236" = udiv i64 %"depth", 16
  store i64 0, i64* %"group.4"
  %".1238" = load i64, i64* %"group.4"
  %".1239" = icmp slt i64 %".1238", %".1236"
  br i1 %".1239", label %"group.body.4", label %"group.end.4"
while.body.endif.endif.endif.endif.endif:
  %".1748" = icmp eq i64 %".36", 6
  br i1 %".1748", label %"while.body.endif.endif.endif.endif.endif.if", label %"while.body.endif.endif.endif.endif.endif.endif"
group.body.4:
  %".1241" = load i64, i64* %"group.4"
  %".1242" = load ptr, ptr %"cells.4"
  %".1243" = getelementptr i8, ptr %".1242", i64 64
  call void @"llvm.prefetch.p0"(ptr %".1243", i32 0, i32 3, i32 1)
  %".1245" = load ptr, ptr %"cells.4"
  %".1246" = getelementptr i8, ptr %".1245", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".1246", i32 0, i32 3, i32 1)
  %".1248" = load ptr, ptr %"cells.4"
  %".1249" = getelementptr i8, ptr %".1248", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".1249", i32 0, i32 3, i32 1)
  %".1251" = load ptr, ptr %"cells.4"
  %".1252" = getelementptr i8, ptr %".1251", i64 12544
  call void @"llvm.prefetch.p0"(ptr %".1252", i32 0, i32 3, i32 1)
  %".1254" = load ptr, ptr %"cells.4"
  %".1255" = getelementptr i8, ptr %".1254", i64 16704
  call void @"llvm.prefetch.p0"(ptr %".1255", i32 0, i32 3, i32 1)
  %".1257" = mul i64 16, 4
  store i64 0, i64* %"channel.8"
  %".1259" = load i64, i64* %"channel.8"
  %".1260" = icmp slt i64 %".1259", %".1257"
  br i1 %".1260", label %"channel.body.8", label %"channel.end.8"
group.end.4:
  %".1487" = urem i64 %"depth", 16
  %".1488" = icmp sgt i64 %".1487", 0
  br i1 %".1488", label %"group.end.4.if", label %"group.end.4.endif"
channel.body.8:
  %".1262" = load i64, i64* %"channel.8"
  %".1263" = load ptr, ptr %"cells.4"
  %".1264" = getelementptr i8, ptr %".1263", i64 %".1262"
  %".1265" = load <4 x float>, <4 x float>* %"sum.40"
  %".1266" = load <4 x float>, <4 x float>* %"sum.41"
  %".1267" = load <4 x float>, <4 x float>* %"sum.42"
  %".1268" = load <4 x float>, <4 x float>* %"sum.43"
  %".1269" = load <4 x float>, <4 x float>* %"sum.44"
  %".1270" = load <4 x float>, <4 x float>* %"sum.45"
  %".1271" = load <4 x float>, <4 x float>* %"sum.46"
  %".1272" = load <4 x float>, <4 x float>* %"sum.47"
  %".1273" = load <4 x float>, <4 x float>* %"sum.48"
  %".1274" = load <4 x float>, <4 x float>* %"sum.49"
  %".1275" = load <4 x float>, <4 x float>* %"sum.50"
  %".1276" = load <4 x float>, <4 x float>* %"sum.51"
  %".1277" = load <4 x float>, <4 x float>* %"sum.52"
  %".1278" = load <4 x float>, <4 x float>* %"sum.53"
  %".1279" = load <4 x float>, <4 x float>* %"sum.54"
  %".1280" = load <4 x float>, <4 x float>* %"sum.55"
  %".1281" = load <4 x float>, <4 x float>* %"sum.56"
  %".1282" = load <4 x float>, <4 x float>* %"sum.57"
  %".1283" = load <4 x float>, <4 x float>* %"sum.58"
  %".1284" = load <4 x float>, <4 x float>* %"sum.59"
  %".1285" = load ptr, ptr %"ahead"
  %".1286" = mul i64 %".22", 0
  %".1287" = getelementptr i8, ptr %".1285", i64 %".1286"
  call void @"llvm.prefetch.p0"(ptr %".1287", i32 0, i32 3, i32 1)
  %".1289" = load ptr, ptr %"fetch.1"
  %".1290" = mul i64 %"fetch_step", 0
  %".1291" = getelementptr i8, ptr %".1289", i64 %".1290"
  call void @"llvm.prefetch.p0"(ptr %".1291", i32 0, i32 2, i32 1)
  %".1293" = load ptr, ptr %"weight.4"
  %".1294" = getelementptr i8, ptr %".1293", i64 0
  %".1295" = load <4 x float>, ptr %".1294", align 1
  %".1296" = load ptr, ptr %"weight.4"
  %".1297" = getelementptr i8, ptr %".1296", i64 16
  %".1298" = load <4 x float>, ptr %".1297", align 1
  %".1299" = load ptr, ptr %"weight.4"
  %".1300" = getelementptr i8, ptr %".1299", i64 32
  %".1301" = load <4 x float>, ptr %".1300", align 1
  %".1302" = load ptr, ptr %"weight.4"
  %".1303" = getelementptr i8, ptr %".1302", i64 48
  %".1304" = load <4 x float>, ptr %".1303", align 1
  %".1305" = getelementptr i8, ptr %".1264", i64 0
  %".1306" = load float, ptr %".1305", align 1
  %".1307" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1306", i32 0
  %".1308" = shufflevector <4 x float> %".1307", <4 x float> %".1307", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1309" = fmul contract <4 x float> %".1308", %".1295"
  %".1310" = fadd contract <4 x float> %".1265", %".1309"
  %".1311" = fmul contract <4 x float> %".1308", %".1298"
  %".1312" = fadd contract <4 x float> %".1266", %".1311"
  %".1313" = fmul contract <4 x float> %".1308", %".1301"
  %".1314" = fadd contract <4 x float> %".1267", %".1313"
  %".1315" = fmul contract <4 x float> %".1308", %".1304"
  %".1316" = fadd contract <4 x float> %".1268", %".1315"
  %".1317" = getelementptr i8, ptr %".1264", i64 4160
  %".1318" = load float, ptr %".1317", align 1
  %".1319" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1318", i32 0
  %".1320" = shufflevector <4 x float> %".1319", <4 x float> %".1319", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1321" = fmul contract <4 x float> %".1320", %".1295"
  %".1322" = fadd contract <4 x float> %".1269", %".1321"
  %".1323" = fmul contract <4 x float> %".1320", %".1298"
  %".1324" = fadd contract <4 x float> %".1270", %".1323"
  %".1325" = fmul contract <4 x float> %".1320", %".1301"
  %".1326" = fadd contract <4 x float> %".1271", %".1325"
  %".1327" = fmul contract <4 x float> %".1320", %".1304"
  %".1328" = fadd contract <4 x float> %".1272", %".1327"
  %".1329" = getelementptr i8, ptr %".1264", i64 8320
  %".1330" = load float, ptr %".1329", align 1
  %".1331" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1330", i32 0
  %".1332" = shufflevector <4 x float> %".1331", <4 x float> %".1331", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1333" = fmul contract <4 x float> %".1332", %".1295"
  %".1334" = fadd contract <4 x float> %".1273", %".1333"
  %".1335" = fmul contract <4 x float> %".1332", %".1298"
  %".1336" = fadd contract <4 x float> %".1274", %".1335"
  %".1337" = fmul contract <4 x float> %".1332", %".1301"
  %".1338" = fadd contract <4 x float> %".1275", %".1337"
  %".1339" = fmul contract <4 x float> %".1332", %".1304"
  %".1340" = fadd contract <4 x float> %".1276", %".1339"
  %".1341" = getelementptr i8, ptr %".1264", i64 12480
  %".1342" = load float, ptr %".1341", align 1
  %".1343" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1342", i32 0
  %".1344" = shufflevector <4 x float> %".1343", <4 x float> %".1343", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1345" = fmul contract <4 x float> %".1344", %".1295"
  %".1346" = fadd contract <4 x float> %".1277", %".1345"
  %".1347" = fmul contract <4 x float> %".1344", %".1298"
  %".1348" = fadd contract <4 x float> %".1278", %".1347"
  %".1349" = fmul contract <4 x float> %".1344", %".1301"
  %".1350" = fadd contract <4 x float> %".1279", %".1349"
  %".1351" = fmul contract <4 x float> %".1344", %".1304"
  %".1352" = fadd contract <4 x float> %".1280", %".1351"
  %".1353" = getelementptr i8, ptr %".1264", i64 16640
  %".1354" = load float, ptr %".1353", align 1
  %".1355" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1354", i32 0
  %".1356" = shufflevector <4 x float> %".1355", <4 x float> %".1355", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1357" = fmul contract <4 x float> %".1356", %".1295"
  %".1358" = fadd contract <4 x float> %".1281", %".1357"
  %".1359" = fmul contract <4 x float> %".1356", %".1298"
  %".1360" = fadd contract <4 x float> %".1282", %".1359"
  %".1361" = fmul contract <4 x float> %".1356", %".1301"
  %".1362" = fadd contract <4 x float> %".1283", %".1361"
  %".1363" = fmul contract <4 x float> %".1356", %".1304"
  %".1364" = fadd contract <4 x float> %".1284", %".1363"
  %".1365" = load ptr, ptr %"ahead"
  %".1366" = mul i64 %".22", 1
  %".1367" = getelementptr i8, ptr %".1365", i64 %".1366"
  call void @"llvm.prefetch.p0"(ptr %".1367", i32 0, i32 3, i32 1)
  %".1369" = load ptr, ptr %"weight.4"
  %".1370" = getelementptr i8, ptr %".1369", i64 64
  %".1371" = load <4 x float>, ptr %".1370", align 1
  %".1372" = load ptr, ptr %"weight.4"
  %".1373" = getelementptr i8, ptr %".1372", i64 80
  %".1374" = load <4 x float>, ptr %".1373", align 1
  %".1375" = load ptr, ptr %"weight.4"
  %".1376" = getelementptr i8, ptr %".1375", i64 96
  %".1377" = load <4 x float>, ptr %".1376", align 1
  %".1378" = load ptr, ptr %"weight.4"
  %".1379" = getelementptr i8, ptr %".1378", i64 112
  %".1380" = load <4 x float>, ptr %".1379", align 1
  %".1381" = getelementptr i8, ptr %".1264", i64 4
  %".1382" = load float, ptr %".1381", align 1
  %".1383" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1382", i32 0
  %".1384" = shufflevector <4 x float> %".1383", <4 x float> %".1383", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1385" = fmul contract <4 x float> %".1384", %".1371"
  %".1386" = fadd contract <4 x float> %".1310", %".1385"
  %".1387" = fmul contract <4 x float> %".1384", %".1374"
  %".1388" = fadd contract <4 x float> %".1312", %".1387"
  %".1389" = fmul contract <4 x float> %".1384", %".1377"
  %".1390" = fadd contract <4 x float> %".1314", %".1389"
  %".1391" = fmul contract <4 x float> %".1384", %".1380"
  %".1392" = fadd contract <4 x float> %".1316", %".1391"
  %".1393" = getelementptr i8, ptr %".1264", i64 4164
  %".1394" = load float, ptr %".1393", align 1
  %".1395" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1394", i32 0
  %".1396" = shufflevector <4 x float> %".1395", <4 x float> %".1395", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1397" = fmul contract <4 x float> %".1396", %".1371"
  %".1398" = fadd contract <4 x float> %".1322", %".1397"
  %".1399" = fmul contract <4 x float> %".1396", %".1374"
  %".1400" = fadd contract <4 x float> %".1324", %".1399"
  %".1401" = fmul contract <4 x float> %".1396", %".1377"
  %".1402" = fadd contract <4 x float> %".1326", %".1401"
  %".1403" = fmul contract <4 x float> %".1396", %".1380"
  %".1404" = fadd contract <4 x float> %".1328", %".1403"
  %".1405" = getelementptr i8, ptr %".1264", i64 8324
  %".1406" = load float, ptr %".1405", align 1
  %".1407" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1406", i32 0
  %".1408" = shufflevector <4 x float> %".1407", <4 x float> %".1407", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1409" = fmul contract <4 x float> %".1408", %".1371"
  %".1410" = fadd contract <4 x float> %".1334", %".1409"
  %".1411" = fmul contract <4 x float> %".1408", %".1374"
  %".1412" = fadd contract <4 x float> %".1336", %".1411"
  %".1413" = fmul contract <4 x float> %".1408", %".1377"
  %".1414" = fadd contract <4 x float> %".1338", %".1413"
  %".1415" = fmul contract <4 x float> %".1408", %".1380"
  %".1416" = fadd contract <4 x float> %".1340", %".1415"
  %".1417" = getelementptr i8, ptr %".1264", i64 12484
  %".1418" = load float, ptr %".1417", align 1
  %".1419" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1418", i32 0
  %".1420" = shufflevector <4 x float> %".1419", <4 x float> %".1419", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1421" = fmul contract <4 x float> %".1420", %".1371"
  %".1422" = fadd contract <4 x float> %".1346", %".1421"
  %".1423" = fmul contract <4 x float> %".1420", %".1374"
  %".1424" = fadd contract <4 x float> %".1348", %".1423"
  %".1425" = fmul contract <4 x float> %".1420", %".1377"
  %".1426" = fadd contract <4 x float> %".1350", %".1425"
  %".1427" = fmul contract <4 x float> %".1420", %".1380"
  %".1428" = fadd contract <4 x float> %".1352", %".1427"
  %".1429" = getelementptr i8, ptr %".1264", i64 16644
  %".1430" = load float, ptr %".1429", align 1
  %".1431" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1430", i32 0
  %".1432" = shufflevector <4 x float> %".1431", <4 x float> %".1431", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1433" = fmul contract <4 x float> %".1432", %".1371"
  %".1434" = fadd contract <4 x float> %".1358", %".1433"
  %".1435" = fmul contract <4 x float> %".1432", %".1374"
  %".1436" = fadd contract <4 x float> %".1360", %".1435"
  %".1437" = fmul contract <4 x float> %".1432", %".1377"
  %".1438" = fadd contract <4 x float> %".1362", %".1437"
  %".1439" = fmul contract <4 x float> %".1432", %".1380"
  %".1440" = fadd contract <4 x float> %".1364", %".1439"
  store <4 x float> %".1386", <4 x float>* %"sum.40"
  store <4 x float> %".1388", <4 x float>* %"sum.41"
  store <4 x float> %".1390", <4 x float>* %"sum.42"
  store <4 x float> %".1392", <4 x float>* %"sum.43"
  store <4 x float> %".1398", <4 x float>* %"sum.44"
  store <4 x float> %".1400", <4 x float>* %"sum.45"
  store <4 x float> %".1402", <4 x float>* %"sum.46"
  store <4 x float> %".1404", <4 x float>* %"sum.47"
  store <4 x float> %".1410", <4 x float>* %"sum.48"
  store <4 x float> %".1412", <4 x float>* %"sum.49"
  store <4 x float> %".1414", <4 x float>* %"sum.50"
  store <4 x float> %".1416", <4 x float>* %"sum.51"
  store <4 x float> %".1422", <4 x float>* %"sum.52"
  store <4 x float> %".1424", <4 x float>* %"sum.53"
  store <4 x float> %".1426", <4 x float>* %"sum.54"
  store <4 x float> %".1428", <4 x float>* %"sum.55"
  store <4 x float> %".1434", <4 x float>* %"sum.56"
  store <4 x float> %".1436", <4 x float>* %"sum.57"
  store <4 x float> %".1438", <4 x float>* %"sum.58"
  store <4 x float> %".1440", <4 x float>* %"sum.59"
  %".1461" = load ptr, ptr %"weight.4"
  %".1462" = getelementptr i8, ptr %".1461", i64 128
  store ptr %".1462", ptr %"weight.4"
  %".1464" = load ptr, ptr %"ahead"
  %".1465" = mul i64 %".22", 2
  %".1466" = getelementptr i8, ptr %".1464", i64 %".1465"
  store ptr %".1466", ptr %"ahead"
  %".1468" = load ptr, ptr %"fetch.1"
  %".1469" = mul i64 %"fetch_step", 2
  %".1470" = getelementptr i8, ptr %".1468", i64 %".1469"
  store ptr %".1470", ptr %"fetch.1"
  %".1472" = load i64, i64* %"channel.8"
  %".1473" = add i64 %".1472", 8
  store i64 %".1473", i64* %"channel.8"
  %".1475" = load i64, i64* %"channel.8"
  %".1476" = icmp slt i64 %".1475", %".1257"
  br i1 %".1476", label %"channel.body.8", label %"channel.end.8"
channel.end.8:
  %".1478" = load ptr, ptr %"cells.4"
  %".1479" = getelementptr i8, ptr %".1478", i64 99840
  store ptr %".1479", ptr %"cells.4"
  %".1481" = load i64, i64* %"group.4"
  %".1482" = add i64 %".1481", 1
  store i64 %".1482", i64* %"group.4"
  %".1484" = load i64, i64* %"group.4"
  %".1485" = icmp slt i64 %".1484", %".1236"
  br i1 %".1485", label %"group.body.4", label %"group.end.4"
group.end.4.if:
  %".1490" = urem i64 %"depth", 16
  %".1491" = load ptr, ptr %"cells.4"
  %".1492" = getelementptr i8, ptr %".1491", i64 64
  call void @"llvm.prefetch.p0"(ptr %".1492", i32 0, i32 3, i32 1)
  %".1494" = load ptr, ptr %"cells.4"
  %".1495" = getelementptr i8, ptr %".1494", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".1495", i32 0, i32 3, i32 1)
  %".1497" = load ptr, ptr %"cells.4"
  %".1498" = getelementptr i8, ptr %".1497", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".1498", i32 0, i32 3, i32 1)
  %".1500" = load ptr, ptr %"cells.4"
  %".1501" = getelementptr i8, ptr %".1500", i64 12544
  call void @"llvm.prefetch.p0"(ptr %".1501", i32 0, i32 3, i32 1)
  %".1503" = load ptr, ptr %"cells.4"
  %".1504" = getelementptr i8, ptr %".1503", i64 16704
  call void @"llvm.prefetch.p0"(ptr %".1504", i32 0, i32 3, i32 1)
  %".1506" = mul i64 %".1490", 4
  store i64 0, i64* %"channel.9"
  %".1508" = load i64, i64* %"channel.9"
  %".1509" = icmp slt i64 %".1508", %".1506"
  br i1 %".1509", label %"channel.body.9", label %"channel.end.9"
group.end.4.endif:
  %".1655" = mul i64 %".1211", 4160
  %".1656" = getelementptr i8, ptr %"outputs", i64 %".1655"
  %".1657" = mul i64 %".1211", 4
  %".1658" = getelementptr i8, ptr %"steps", i64 %".1657"
  %".1659" = getelementptr i8, ptr %".1658", i64 0
  %".1660" = load float, ptr %".1659", align 1
  %".1661" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1660", i32 0
  %".1662" = shufflevector <4 x float> %".1661", <4 x float> %".1661", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1663" = load <4 x float>, <4 x float>* %"sum.40"
  %".1664" = getelementptr i8, ptr %".1656", i64 0
  store <4 x float> %".1663", ptr %".1664", align 1
  %".1666" = load <4 x float>, <4 x float>* %"sum.41"
  %".1667" = getelementptr i8, ptr %".1656", i64 16
  store <4 x float> %".1666", ptr %".1667", align 1
  %".1669" = load <4 x float>, <4 x float>* %"sum.42"
  %".1670" = getelementptr i8, ptr %".1656", i64 32
  store <4 x float> %".1669", ptr %".1670", align 1
  %".1672" = load <4 x float>, <4 x float>* %"sum.43"
  %".1673" = getelementptr i8, ptr %".1656", i64 48
  store <4 x float> %".1672", ptr %".1673", align 1
  %".1675" = mul i64 %".1211", 4
  %".1676" = getelementptr i8, ptr %"steps", i64 %".1675"
  %".1677" = getelementptr i8, ptr %".1676", i64 4
  %".1678" = load float, ptr %".1677", align 1
  %".1679" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1678", i32 0
  %".1680" = shufflevector <4 x float> %".1679", <4 x float> %".1679", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1681" = load <4 x float>, <4 x float>* %"sum.44"
  %".1682" = getelementptr i8, ptr %".1656", i64 4160
  store <4 x float> %".1681", ptr %".1682", align 1
  %".1684" = load <4 x float>, <4 x float>* %"sum.45"
  %".1685" = getelementptr i8, ptr %".1656", i64 4176
  store <4 x float> %".1684", ptr %".1685", align 1
  %".1687" = load <4 x float>, <4 x float>* %"sum.46"
  %".1688" = getelementptr i8, ptr %".1656", i64 4192
  store <4 x float> %".1687", ptr %".1688", align 1
  %".1690" = load <4 x float>, <4 x float>* %"sum.47"
  %".1691" = getelementptr i8, ptr %".1656", i64 4208
  store <4 x float> %".1690", ptr %".1691", align 1
  %".1693" = mul i64 %".1211", 4
  %".1694" = getelementptr i8, ptr %"steps", i64 %".1693"
  %".1695" = getelementptr i8, ptr %".1694", i64 8
  %".1696" = load float, ptr %".1695", align 1
  %".1697" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1696", i32 0
  %".1698" = shufflevector <4 x float> %".1697", <4 x float> %".1697", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1699" = load <4 x float>, <4 x float>* %"sum.48"
  %".1700" = getelementptr i8, ptr %".1656", i64 8320
  store <4 x float> %".1699", ptr %".1700", align 1
  %".1702" = load <4 x float>, <4 x float>* %"sum.49"
  %".1703" = getelementptr i8, ptr %".1656", i64 8336
  store <4 x float> %".1702", ptr %".1703", align 1
  %".1705" = load <4 x float>, <4 x float>* %"sum.50"
  %".1706" = getelementptr i8, ptr %".1656", i64 8352
  store <4 x float> %".1705", ptr %".1706", align 1
  %".1708" = load <4 x float>, <4 x float>* %"sum.51"
  %".1709" = getelementptr i8, ptr %".1656", i64 8368
  store <4 x float> %".1708", ptr %".1709", align 1
  %".1711" = mul i64 %".1211", 4
  %".1712" = getelementptr i8, ptr %"steps", i64 %".1711"
  %".1713" = getelementptr i8, ptr %".1712", i64 12
  %".1714" = load float, ptr %".1713", align 1
  %".1715" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1714", i32 0
  %".1716" = shufflevector <4 x float> %".1715", <4 x float> %".1715", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1717" = load <4 x float>, <4 x float>* %"sum.52"
  %".1718" = getelementptr i8, ptr %".1656", i64 12480
  store <4 x float> %".1717", ptr %".1718", align 1
  %".1720" = load <4 x float>, <4 x float>* %"sum.53"
  %".1721" = getelementptr i8, ptr %".1656", i64 12496
  store <4 x float> %".1720", ptr %".1721", align 1
  %".1723" = load <4 x float>, <4 x float>* %"sum.54"
  %".1724" = getelementptr i8, ptr %".1656", i64 12512
  store <4 x float> %".1723", ptr %".1724", align 1
  %".1726" = load <4 x float>, <4 x float>* %"sum.55"
  %".1727" = getelementptr i8, ptr %".1656", i64 12528
  store <4 x float> %".1726", ptr %".1727", align 1
  %".1729" = mul i64 %".1211", 4
  %".1730" = getelementptr i8, ptr %"steps", i64 %".1729"
  %".1731" = getelementptr i8, ptr %".1730", i64 16
  %".1732" = load float, ptr %".1731", align 1
  %".1733" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1732", i32 0
  %".1734" = shufflevector <4 x float> %".1733", <4 x float> %".1733", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1735" = load <4 x float>, <4 x float>* %"sum.56"
  %".1736" = getelementptr i8, ptr %".1656", i64 16640
  store <4 x float> %".1735", ptr %".1736", align 1
  %".1738" = load <4 x float>, <4 x float>* %"sum.57"
  %".1739" = getelementptr i8, ptr %".1656", i64 16656
  store <4 x float> %".1738", ptr %".1739", align 1
  %".1741" = load <4 x float>, <4 x float>* %"sum.58"
  %".1742" = getelementptr i8, ptr %".1656", i64 16672
  store <4 x float> %".1741", ptr %".1742", align 1
  %".1744" = load <4 x float>, <4 x float>* %"sum.59"
  %".1745" = getelementptr i8, ptr %".1656", i64 16688
  store <4 x float> %".1744", ptr %".1745", align 1
  br label %"while.body.endif.endif.endif.endif.endif"
channel.body.9:
  %".1511" = load i64, i64* %"channel.9"
  %".1512" = load ptr, ptr %"cells.4"
  %".1513" = getelementptr i8, ptr %".1512", i64 %".1511"
  %".1514" = load <4 x float>, <4 x float>* %"sum.40"
  %".1515" = load <4 x float>, <4 x float>* %"sum.41"
  %".1516" = load <4 x float>, <4 x float>* %"sum.42"
  %".1517" = load <4 x float>, <4 x float>* %"sum.43"
  %".1518" = load <4 x float>, <4 x float>* %"sum.44"
  %".1519" = load <4 x float>, <4 x float>* %"sum.45"
  %".1520" = load <4 x float>, <4 x float>* %"sum.46"
  %".1521" = load <4 x float>, <4 x float>* %"sum.47"
  %".1522" = load <4 x float>, <4 x float>* %"sum.48"
  %".1523" = load <4 x float>, <4 x float>* %"sum.49"
  %".1524" = load <4 x float>, <4 x float>* %"sum.50"
  %".1525" = load <4 x float>, <4 x float>* %"sum.51"
  %".1526" = load <4 x float>, <4 x float>* %"sum.52"
  %".1527" = load <4 x float>, <4 x float>* %"sum.53"
  %".1528" = load <4 x float>, <4 x float>* %"sum.54"
  %".1529" = load <4 x float>, <4 x float>* %"sum.55"
  %".1530" = load <4 x float>, <4 x float>* %"sum.56"
  %".1531" = load <4 x float>, <4 x float>* %"sum.57"
  %".1532" = load <4 x float>, <4 x float>* %"sum.58"
  %".1533" = load <4 x float>, <4 x float>* %"sum.59"
  %".1534" = load ptr, ptr %"ahead"
  %".1535" = mul i64 %".22", 0
  %".1536" = getelementptr i8, ptr %".1534", i64 %".1535"
  call void @"llvm.prefetch.p0"(ptr %".1536", i32 0, i32 3, i32 1)
  %".1538" = load ptr, ptr %"fetch.1"
  %".1539" = mul i64 %"fetch_step", 0
  %".1540" = getelementptr i8, ptr %".1538", i64 %".1539"
  call void @"llvm.prefetch.p0"(ptr %".1540", i32 0, i32 2, i32 1)
  %".1542" = load ptr, ptr %"weight.4"
  %".1543" = getelementptr i8, ptr %".1542", i64 0
  %".1544" = load <4 x float>, ptr %".1543", align 1
  %".1545" = load ptr, ptr %"weight.4"
  %".1546" = getelementptr i8, ptr %".1545", i64 16
  %".1547" = load <4 x float>, ptr %".1546", align 1
  %".1548" = load ptr, ptr %"weight.4"
  %".1549" = getelementptr i8, ptr %".1548", i64 32
  %".1550" = load <4 x float>, ptr %".1549", align 1
  %".1551" = load ptr, ptr %"weight.4"
  %".1552" = getelementptr i8, ptr %".1551", i64 48
  %".1553" = load <4 x float>, ptr %".1552", align 1
  %".1554" = getelementptr i8, ptr %".1513", i64 0
  %".1555" = load float, ptr %".1554", align 1
  %".1556" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1555", i32 0
  %".1557" = shufflevector <4 x float> %".1556", <4 x float> %".1556", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1558" = fmul contract <4 x float> %".1557", %".1544"
  %".1559" = fadd contract <4 x float> %".1514", %".1558"
  %".1560" = fmul contract <4 x float> %".1557", %".1547"
  %".1561" = fadd contract <4 x float> %".1515", %".1560"
  %".1562" = fmul contract <4 x float> %".1557", %".1550"
  %".1563" = fadd contract <4 x float> %".1516", %".1562"
  %".1564" = fmul contract <4 x float> %".1557", %".1553"
  %".1565" = fadd contract <4 x float> %".1517", %".1564"
  %".1566" = getelementptr i8, ptr %".1513", i64 4160
  %".1567" = load float, ptr %".1566", align 1
  %".1568" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1567", i32 0
  %".1569" = shufflevector <4 x float> %".1568", <4 x float> %".1568", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1570" = fmul contract <4 x float> %".1569", %".1544"
  %".1571" = fadd contract <4 x float> %".1518", %".1570"
  %".1572" = fmul contract <4 x float> %".1569", %".1547"
  %".1573" = fadd contract <4 x float> %".1519", %".1572"
  %".1574" = fmul contract <4 x float> %".1569", %".1550"
  %".1575" = fadd contract <4 x float> %".1520", %".1574"
  %".1576" = fmul contract <4 x float> %".1569", %".1553"
  %".1577" = fadd contract <4 x float> %".1521", %".1576"
  %".1578" = getelementptr i8, ptr %".1513", i64 8320
  %".1579" = load float, ptr %".1578", align 1
  %".1580" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1579", i32 0
  %".1581" = shufflevector <4 x float> %".1580", <4 x float> %".1580", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1582" = fmul contract <4 x float> %".1581", %".1544"
  %".1583" = fadd contract <4 x float> %".1522", %".1582"
  %".1584" = fmul contract <4 x float> %".1581", %".1547"
  %".1585" = fadd contract <4 x float> %".1523", %".1584"
  %".1586" = fmul contract <4 x float> %".1581", %".1550"
  %".1587" = fadd contract <4 x float> %".1524", %".1586"
  %".1588" = fmul contract <4 x float> %".1581", %".1553"
  %".1589" = fadd contract <4 x float> %".1525", %".1588"
  %".1590" = getelementptr i8, ptr %".1513", i64 12480
  %".1591" = load float, ptr %".1590", align 1
  %".1592" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1591", i32 0
  %".1593" = shufflevector <4 x float> %".1592", <4 x float> %".1592", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1594" = fmul contract <4 x float> %".1593", %".1544"
  %".1595" = fadd contract <4 x float> %".1526", %".1594"
  %".1596" = fmul contract <4 x float> %".1593", %".1547"
  %".1597" = fadd contract <4 x float> %".1527", %".1596"
  %".1598" = fmul contract <4 x float> %".1593", %".1550"
  %".1599" = fadd contract <4 x float> %".1528", %".1598"
  %".1600" = fmul contract <4 x float> %".1593", %".1553"
  %".1601" = fadd contract <4 x float> %".1529", %".1600"
  %".1602" = getelementptr i8, ptr %".1513", i64 16640
  %".1603" = load float, ptr %".1602", align 1
  %".1604" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1603", i32 0
  %".1605" = shufflevector <4 x float> %".1604", <4 x float> %".1604", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1606" = fmul contract <4 x float> %".1605", %".1544"
  %".1607" = fadd contract <4 x float> %".1530", %".1606"
  %".1608" = fmul contract <4 x float> %".1605", %".1547"
  %".1609" = fadd contract <4 x float> %".1531", %".1608"
  %".1610" = fmul contract <4 x float> %".1605", %".1550"
  %".1611" = fadd contract <4 x float> %".1532", %".1610"
  %".1612" = fmul contract <4 x float> %".1605", %".1553"
  %".1613" = fadd contract <4 x float> %".1533", %".1612"
  store <4 x float> %".1559", <4 x float>* %"sum.40"
  store <4 x float> %".1561", <4 x float>* %"sum.41"
  store <4 x float> %".1563", <4 x float>* %"sum.42"
  store <4 x float> %".1565", <4 x float>* %"sum.43"
  store <4 x float> %".1571", <4 x float>* %"sum.44"
  store <4 x float> %".1573", <4 x float>* %"sum.45"
  store <4 x float> %".1575", <4 x float>* %"sum.46"
  store <4 x float> %".1577", <4 x float>* %"sum.47"
  store <4 x float> %".1583", <4 x float>* %"sum.48"
  store <4 x float> %".1585", <4 x float>* %"sum.49"
  store <4 x float> %".1587", <4 x float>* %"sum.50"
  store <4 x float> %".1589", <4 x float>* %"sum.51"
  store <4 x float> %".1595", <4 x float>* %"sum.52"
  store <4 x float> %".1597", <4 x float>* %"sum.53"
  store <4 x float> %".1599", <4 x float>* %"sum.54"
  store <4 x float> %".1601", <4 x float>* %"sum.55"
  store <4 x float> %".1607", <4 x float>* %"sum.56"
  store <4 x float> %".1609", <4 x float>* %"sum.57"
  store <4 x float> %".1611", <4 x float>* %"sum.58"
  store <4 x float> %".1613", <4 x float>* %"sum.59"
  %".1634" = load ptr, ptr %"weight.4"
  %".1635" = getelementptr i8, ptr %".1634", i64 64
  store ptr %".1635", ptr %"weight.4"
  %".1637" = load ptr, ptr %"ahead"
  %".1638" = mul i64 %".22", 1
  %".1639" = getelementptr i8, ptr %".1637", i64 %".1638"
  store ptr %".1639", ptr %"ahead"
  %".1641" = load ptr, ptr %"fetch.1"
  %".1642" = mul i64 %"fetch_step", 1
  %".1643" = getelementptr i8, ptr %".1641", i64 %".1642"
  store ptr %".1643", ptr %"fetch.1"
  %".1645" = load i64, i64* %"channel.9"
  %".1646" = add i64 %".1645", 4
  store i64 %".1646", i64* %"channel.9"
  %".1648" = load i64, i64* %"channel.9"
  %".1649" = icmp slt i64 %".1648", %".1506"
  br i1 %".1649", label %"channel.body.9", label %"channel.end.9"
channel.end.9:
  %".1651" = load ptr, ptr %"cells.4"
  %".1652" = getelementptr i8, ptr %".1651", i64 99840
  store ptr %".1652", ptr %"cells.4"
  br label %"group.end.4.endif"
while.body.endif.endif.endif.endif.endif.if:
  %".1750" = load i64, i64* %"done"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.60"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.61"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.62"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.63"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.64"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.65"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.66"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.67"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.68"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.69"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.70"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.71"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.72"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.73"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.74"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.75"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.76"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.77"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.78"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.79"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.80"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.81"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.82"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.83"
  store ptr %"weights", ptr %"weight.5"
  %".1776" = mul i64 %".1750", 4160
  %".1777" = getelementptr i8, ptr %"inputs", i64 %".1776"
  store ptr %".1777", ptr %"cells.5"
  %".1779" = udiv i64 %"depth", 16
  store i64 0, i64* %"group.5"
  %".1781" = load i64, i64* %"group.5"
  %".1782" = icmp slt i64 %".1781", %".1779"
  br i1 %".1782", label %"group.body.5", label %"group.end.5"
while.body.endif.endif.endif.endif.endif.endif:
  %".2367" = load i64, i64* %"done"
  %".2368" = add i64 %".2367", %".36"
  store i64 %".2368", i64* %"done"
  %".2370" = load i64, i64* %"passes"
  %".2371" = sub i64 %".2370", 1
  store i64 %".2371", i64* %"passes"
  %".2373" = load i64, i64* %"passes"
  %".2374" = icmp sgt i64 %".2373", 0
  br i1 %".2374", label %"while.body", label %"while.end"
group.body.5:
  %".1784" = load i64, i64* %"group.5"
  %".1785" = load ptr, ptr %"cells.5"
  %".1786" = getelementptr i8, ptr %".1785", i64 64
  call void @"llvm.prefetch.p0"(ptr %".1786", i32 0, i32 3, i32 1)
  %".1788" = load ptr, ptr %"cells.5"
  %".1789" = getelementptr i8, ptr %".1788", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".1789", i32 0, i32 3, i32 1)
  %".1791" = load ptr, ptr %"cells.5"
  %".1792" = getelementptr i8, ptr %".1791", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".1792", i32 0, i32 3, i32 1)
  %".1794" = load ptr, ptr %"cells.5"
  %".1795" = getelementptr i8, ptr %".1794", i64 12544
  call void @"llvm.prefetch.p0"(ptr %".1795", i32 0, i32 3, i32 1)
  %".1797" = load ptr, ptr %"cells.5"
  %".1798" = getelementptr i8, ptr %".1797", i64 16704
  call void @"llvm.prefetch.p0"(ptr %".1798", i32 0, i32 3, i32 1)
  %".1800" = load ptr, ptr %"cells.5"
  %".1801" = getelementptr i8, ptr %".1800", i64 20864
  call void @"llvm.prefetch.p0"(ptr %".1801", i32 0, i32 3, i32 1)
  %".1803" = mul i64 16, 4
  store i64 0, i64* %"channel.10"
  %".1805" = load i64, i64* %"channel.10"
  %".1806" = icmp slt i64 %".1805", %".1803"
  br i1 %".1806", label %"channel.body.10", label %"channel.end.10"
group.end.5:
  %".2065" = urem i64 %"depth", 16
  %".2066" = icmp sgt i64 %".2065", 0
  br i1 %".2066", label %"group.end.5.if", label %"group.end.5.endif"
channel.body.10:
  %".1808" = load i64, i64* %"channel.10"
  %".1809" = load ptr, ptr %"cells.5"
  %".1810" = getelementptr i8, ptr %".1809", i64 %".1808"
  %".1811" = load <4 x float>, <4 x float>* %"sum.60"
  %".1812" = load <4 x float>, <4 x float>* %"sum.61"
  %".1813" = load <4 x float>, <4 x float>* %"sum.62"
  %".1814" = load <4 x float>, <4 x float>* %"sum.63"
  %".1815" = load <4 x float>, <4 x float>* %"sum.64"
  %".1816" = load <4 x float>, <4 x float>* %"sum.65"
  %".1817" = load <4 x float>, <4 x float>* %"sum.66"
  %".1818" = load <4 x float>, <4 x float>* %"sum.67"
  %".1819" = load <4 x float>, <4 x float>* %"sum.68"
  %".1820" = load <4 x float>, <4 x float>* %"sum.69"
  %".1821" = load <4 x float>, <4 x float>* %"sum.70"
  %".1822" = load <4 x float>, <4 x float>* %"sum.71"
  %".1823" = load <4 x float>, <4 x float>* %"sum.72"
  %".1824" = load <4 x float>, <4 x float>* %"sum.73"
  %".1825" = load <4 x float>, <4 x float>* %"sum.74"
  %".1826" = load <4 x float>, <4 x float>* %"sum.75"
  %".1827" = load <4 x float>, <4 x float>* %"sum.76"
  %".1828" = load <4 x float>, <4 x float>* %"sum.77"
  %".1829" = load <4 x float>, <4 x float>* %"sum.78"
  %".1830" = load <4 x float>, <4 x float>* %"sum.79"
  %".1831" = load <4 x float>, <4 x float>* %"sum.80"
  %".1832" = load <4 x float>, <4 x float>* %"sum.81"
  %".1833" = load <4 x float>, <4 x float>* %"sum.82"
  %".1834" = load <4 x float>, <4 x float>* %"sum.83"
  %".1835" = load ptr, ptr %"ahead"
  %".1836" = mul i64 %".22", 0
  %".1837" = getelementptr i8, ptr %".1835", i64 %".1836"
  call void @"llvm.prefetch.p0"(ptr %".1837", i32 0, i32 3, i32 1)
  %".1839" = load ptr, ptr %"fetch.1"
  %".1840" = mul i64 %"fetch_step", 0
  %".1841" = getelementptr i8, ptr %".1839", i64 %".1840"
  call void @"llvm.prefetch.p0"(ptr %".1841", i32 0, i32 2, i32 1)
  %".1843" = load ptr, ptr %"weight.5"
  %".1844" = getelementptr i8, ptr %".1843", i64 0
  %".1845" = load <4 x float>, ptr %".1844", align 1
  %".1846" = load ptr, ptr %"weight.5"
  %".1847" = getelementptr i8, ptr %".1846", i64 16
  %".1848" = load <4 x float>, ptr %".1847", align 1
  %".1849" = load ptr, ptr %"weight.5"
  %".1850" = getelementptr i8, ptr %".1849", i64 32
  %".1851" = load <4 x float>, ptr %".1850", align 1
  %".1852" = load ptr, ptr %"weight.5"
  %".1853" = getelementptr i8, ptr %".1852", i64 48
  %".1854" = load <4 x float>, ptr %".1853", align 1
  %".1855" = getelementptr i8, ptr %".1810", i64 0
  %".1856" = load float, ptr %".1855", align 1
  %".1857" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1856", i32 0
  %".1858" = shufflevector <4 x float> %".1857", <4 x float> %".1857", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1859" = fmul contract <4 x float> %".1858", %".1845"
  %".1860" = fadd contract <4 x float> %".1811", %".1859"
  %".1861" = fmul contract <4 x float> %".1858", %".1848"
  %".1862" = fadd contract <4 x float> %".1812", %".1861"
  %".1863" = fmul contract <4 x float> %".1858", %".1851"
  %".1864" = fadd contract <4 x float> %".1813", %".1863"
  %".1865" = fmul contract <4 x float> %".1858", %".1854"
  %".1866" = fadd contract <4 x float> %".1814", %".1865"
  %".1867" = getelementptr i8, ptr %".1810", i64 4160
  %".1868" = load float, ptr %".1867", align 1
  %".1869" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1868", i32 0
  %".1870" = shufflevector <4 x float> %".1869", <4 x float> %".1869", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1871" = fmul contract <4 x float> %".1870", %".1845"
  %".1872" = fadd contract <4 x float> %".1815", %".1871"
  %".1873" = fmul contract <4 x float> %".1870", %".1848"
  %".1874" = fadd contract <4 x float> %".1816", %".1873"
  %".1875" = fmul contract <4 x float> %".1870", %".1851"
  %".1876" = fadd contract <4 x float> %".1817", %".1875"
  %".1877" = fmul contract <4 x float> %".1870", %".1854"
  %".1878" = fadd contract <4 x float> %".1818", %".1877"
  %".1879" = getelementptr i8, ptr %".1810", i64 8320
  %".1880" = load float, ptr %".1879", align 1
  %".1881" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1880", i32 0
  %".1882" = shufflevector <4 x float> %".1881", <4 x float> %".1881", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1883" = fmul contract <4 x float> %".1882", %".1845"
  %".1884" = fadd contract <4 x float> %".1819", %".1883"
  %".1885" = fmul contract <4 x float> %".1882", %".1848"
  %".1886" = fadd contract <4 x float> %".1820", %".1885"
  %".1887" = fmul contract <4 x float> %".1882", %".1851"
  %".1888" = fadd contract <4 x float> %".1821", %".1887"
  %".1889" = fmul contract <4 x float> %".1882", %".1854"
  %".1890" = fadd contract <4 x float> %".1822", %".1889"
  %".1891" = getelementptr i8, ptr %".1810", i64 12480
  %".1892" = load float, ptr %".1891", align 1
  %".1893" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1892", i32 0
  %".1894" = shufflevector <4 x float> %".1893", <4 x float> %".1893", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1895" = fmul contract <4 x float> %".1894", %".1845"
  %".1896" = fadd contract <4 x float> %".1823", %".1895"
  %".1897" = fmul contract <4 x float> %".1894", %".1848"
  %".1898" = fadd contract <4 x float> %".1824", %".1897"
  %".1899" = fmul contract <4 x float> %".1894", %".1851"
  %".1900" = fadd contract <4 x float> %".1825", %".1899"
  %".1901" = fmul contract <4 x float> %".1894", %".1854"
  %".1902" = fadd contract <4 x float> %".1826", %".1901"
  %".1903" = getelementptr i8, ptr %".1810", i64 16640
  %".1904" = load float, ptr %".1903", align 1
  %".1905" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1904", i32 0
  %".1906" = shufflevector <4 x float> %".1905", <4 x float> %".1905", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1907" = fmul contract <4 x float> %".1906", %".1845"
  %".1908" = fadd contract <4 x float> %".1827", %".1907"
  %".1909" = fmul contract <4 x float> %".1906", %".1848"
  %".1910" = fadd contract <4 x float> %".1828", %".1909"
  %".1911" = fmul contract <4 x float> %".1906", %".1851"
  %".1912" = fadd contract <4 x float> %".1829", %".1911"
  %".1913" = fmul contract <4 x float> %".1906", %".1854"
  %".1914" = fadd contract <4 x float> %".1830", %".1913"
  %".1915" = getelementptr i8, ptr %".1810", i64 20800
  %".1916" = load float, ptr %".1915", align 1
  %".1917" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1916", i32 0
  %".1918" = shufflevector <4 x float> %".1917", <4 x float> %".1917", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1919" = fmul contract <4 x float> %".1918", %".1845"
  %".1920" = fadd contract <4 x float> %".1831", %".1919"
  %".1921" = fmul contract <4 x float> %".1918", %".1848"
  %".1922" = fadd contract <4 x float> %".1832", %".1921"
  %".1923" = fmul contract <4 x float> %".1918", %".1851"
  %".1924" = fadd contract <4 x float> %".1833", %".1923"
  %".1925" = fmul contract <4 x float> %".1918", %".1854"
  %".1926" = fadd contract <4 x float> %".1834", %".1925"
  %".1927" = load ptr, ptr %"ahead"
  %".1928" = mul i64 %".22", 1
  %".1929" = getelementptr i8, ptr %".1927", i64 %".1928"
  call void @"llvm.prefetch.p0"(ptr %".1929", i32 0, i32 3, i32 1)
  %".1931" = load ptr, ptr %"weight.5"
  %".1932" = getelementptr i8, ptr %".1931", i64 64
  %".1933" = load <4 x float>, ptr %".1932", align 1
  %".1934" = load ptr, ptr %"weight.5"
  %".1935" = getelementptr i8, ptr %".1934", i64 80
  %".1936" = load <4 x float>, ptr %".1935", align 1
  %".1937" = load ptr, ptr %"weight.5"
  %".1938" = getelementptr i8, ptr %".1937", i64 96
  %".1939" = load <4 x float>, ptr %".1938", align 1
  %".1940" = load ptr, ptr %"weight.5"
  %".1941" = getelementptr i8, ptr %".1940", i64 112
  %".1942" = load <4 x float>, ptr %".1941", align 1
  %".1943" = getelementptr i8, ptr %".1810", i64 4
  %".1944" = load float, ptr %".1943", align 1
  %".1945" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1944", i32 0
  %".1946" = shufflevector <4 x float> %".1945", <4 x float> %".1945", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1947" = fmul contract <4 x float> %".1946", %".1933"
  %".1948" = fadd contract <4 x float> %".1860", %".1947"
  %".1949" = fmul contract <4 x float> %".1946", %".1936"
  %".1950" = fadd contract <4 x float> %".1862", %".1949"
  %".1951" = fmul contract <4 x float> %".1946", %".1939"
  %".1952" = fadd contract <4 x float> %".1864", %".1951"
  %".1953" = fmul contract <4 x float> %".1946", %".1942"
  %".1954" = fadd contract <4 x float> %".1866", %".1953"
  %".1955" = getelementptr i8, ptr %".1810", i64 4164
  %".1956" = load float, ptr %".1955", align 1
  %".1957" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1956", i32 0
  %".1958" = shufflevector <4 x float> %".1957", <4 x float> %".1957", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1959" = fmul contract <4 x float> %".1958", %".1933"
  %".1960" = fadd contract <4 x float> %".1872", %".1959"
  %".1961" = fmul contract <4 x float> %".1958", %".1936"
  %".1962" = fadd contract <4 x float> %".1874", %".1961"
  %".1963" = fmul contract <4 x float> %".1958", %".1939"
  %".1964" = fadd contract <4 x float> %".1876", %".1963"
  %".1965" = fmul contract <4 x float> %".1958", %".1942"
  %".1966" = fadd contract <4 x float> %".1878", %".1965"
  %".1967" = getelementptr i8, ptr %".1810", i64 8324
  %".1968" = load float, ptr %".1967", align 1
  %".1969" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1968", i32 0
  %".1970" = shufflevector <4 x float> %".1969", <4 x float> %".1969", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1971" = fmul contract <4 x float> %".1970", %".1933"
  %".1972" = fadd contract <4 x float> %".1884", %".1971"
  %".1973" = fmul contract <4 x float> %".1970", %".1936"
  %".1974" = fadd contract <4 x float> %".1886", %".1973"
  %".1975" = fmul contract <4 x float> %".1970", %".1939"
  %".1976" = fadd contract <4 x float> %".1888", %".1975"
  %".1977" = fmul contract <4 x float> %".1970", %".1942"
  %".1978" = fadd contract <4 x float> %".1890", %".1977"
  %".1979" = getelementptr i8, ptr %".1810", i64 12484
  %".1980" = load float, ptr %".1979", align 1
  %".1981" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1980", i32 0
  %".1982" = shufflevector <4 x float> %".1981", <4 x float> %".1981", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1983" = fmul contract <4 x float> %".1982", %".1933"
  %".1984" = fadd contract <4 x float> %".1896", %".1983"
  %".1985" = fmul contract <4 x float> %".1982", %".1936"
  %".1986" = fadd contract <4 x float> %".1898", %".1985"
  %".1987" = fmul contract <4 x float> %".1982", %".1939"
  %".1988" = fadd contract <4 x float> %".1900", %".1987"
  %".1989" = fmul contract <4 x float> %".1982", %".1942"
  %".1990" = fadd contract <4 x float> %".1902", %".1989"
  %".1991" = getelementptr i8, ptr %".1810", i64 16644
  %".1992" = load float, ptr %".1991", align 1
  %".1993" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1992", i32 0
  %".1994" = shufflevector <4 x float> %".1993", <4 x float> %".1993", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1995" = fmul contract <4 x float> %".1994", %".1933"
  %".1996" = fadd contract <4 x float> %".1908", %".1995"
  %".1997" = fmul contract <4 x float> %".1994", %".1936"
  %".1998" = fadd contract <4 x float> %".1910", %".1997"
  %".1999" = fmul contract <4 x float> %".1994", %".1939"
  %".2000" = fadd contract <4 x float> %".1912", %".1999"
  %".2001" = fmul contract <4 x float> %".1994", %".1942"
  %".2002" = fadd contract <4 x float> %".1914", %".2001"
  %".2003" = getelementptr i8, ptr %".1810", i64 20804
  %".2004" = load float, ptr %".2003", align 1
  %".2005" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2004", i32 0
  %".2006" = shufflevector <4 x float> %".2005", <4 x float> %".2005", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2007" = fmul contract <4 x float> %".2006", %".1933"
  %".2008" = fadd contract <4 x float> %".1920", %".2007"
  %".2009" = fmul contract <4 x float> %".2006", %".1936"
  %".2010" = fadd contract <4 x float> %".1922", %".2009"
  %".2011" = fmul contract <4 x float> %".2006", %".1939"
  %".2012" = fadd contract <4 x float> %".1924", %".2011"
  %".2013" = fmul contract <4 x float> %".2006", %".1942"
  %".2014" = fadd contract <4 x float> %".1926", %".2013"
  store <4 x float> %".1948", <4 x float>* %"sum.60"
  store <4 x float> %".1950", <4 x float>* %"sum.61"
  store <4 x float> %".1952", <4 x float>* %"sum.62"
  store <4 x float> %".1954", <4 x float>* %"sum.63"
  store <4 x float> %".1960", <4 x float>* %"sum.64"
  store <4 x float> %".1962", <4 x float>* %"sum.65"
  store <4 x float> %".1964", <4 x float>* %"sum.66"
  store <4 x float> %".1966", <4 x float>* %"sum.67"
  store <4 x float> %".1972", <4 x float>* %"sum.68"
  store <4 x float> %".1974", <4 x float>* %"sum.69"
  store <4 x float> %".1976", <4 x float>* %"sum.70"
  store <4 x float> %".1978", <4 x float>* %"sum.71"
  store <4 x float> %".1984", <4 x float>* %"sum.72"
  store <4 x float> %".1986", <4 x float>* %"sum.73"
  store <4 x float> %".1988", <4 x float>* %"sum.74"
  store <4 x float> %".1990", <4 x float>* %"sum.75"
  store <4 x float> %".1996", <4 x float>* %"sum.76"
  store <4 x float> %".1998", <4 x float>* %"sum.77"
  store <4 x float> %".2000", <4 x float>* %"sum.78"
  store <4 x float> %".2002", <4 x float>* %"sum.79"
  store <4 x float> %".2008", <4 x float>* %"sum.80"
  store <4 x float> %".2010", <4 x float>* %"sum.81"
  store <4 x float> %".2012", <4 x float>* %"sum.82"
  store <4 x float> %".2014", <4 x float>* %"sum.83"
  %".2039" = load ptr, ptr %"weight.5"
  %".2040" = getelementptr i8, ptr %".2039", i64 128
  store ptr %".2040", ptr %"weight.5"
  %".2042" = load ptr, ptr %"ahead"
  %".2043" = mul i64 %".22", 2
  %".2044" = getelementptr i8, ptr %".2042", i64 %".2043"
  store ptr %".2044", ptr %"ahead"
  %".2046" = load ptr, ptr %"fetch.1"
  %".2047" = mul i64 %"fetch_step", 2
  %".2048" = getelementptr i8, ptr %".2046", i64 %".2047"
  store ptr %".2048", ptr %"fetch.1"
  %".2050" = load i64, i64* %"channel.10"
  %".2051" = add i64 %".2050", 8
  store i64 %".2051", i64* %"channel.10"
  %".2053" = load i64, i64* %"channel.10"
  %".2054" = icmp slt i64 %".2053", %".1803"
  br i1 %".2054", label %"channel.body.10", label %"channel.end.10"
channel.end.10:
  %".2056" = load ptr, ptr %"cells.5"
  %".2057" = getelementptr i8, ptr %".2056", i64 99840
  store ptr %".2057", ptr %"cells.5"
  %".2059" = load i64, i64* %"group.5"
  %".2060" = add i64 %".2059", 1
  store i64 %".2060", i64* %"group.5"
  %".2062" = load i64, i64* %"group.5"
  %".2063" = icmp slt i64 %".2062", %".1779"
  br i1 %".2063", label %"group.body.5", label %"group.end.5"
group.end.5.if:
  %".2068" = urem i64 %"depth", 16
  %".2069" = load ptr, ptr %"cells.5"
  %".2070" = getelementptr i8, ptr %".2069", i64 64
  call void @"llvm.prefetch.p0"(ptr %".2070", i32 0, i32 3, i32 1)
  %".2072" = load ptr, ptr %"cells.5"
  %".2073" = getelementptr i8, ptr %".2072", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".2073", i32 0, i32 3, i32 1)
  %".2075" = load ptr, ptr %"cells.5"
  %".2076" = getelementptr i8, ptr %".2075", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".2076", i32 0, i32 3, i32 1)
  %".2078" = load ptr, ptr %"cells.5"
  %".2079" = getelementptr i8, ptr %".2078", i64 12544
  call void @"llvm.prefetch.p0"(ptr %".2079", i32 0, i32 3, i32 1)
  %".2081" = load ptr, ptr %"cells.5"
  %".2082" = getelementptr i8, ptr %".2081", i64 16704
  call void @"llvm.prefetch.p0"(ptr %".2082", i32 0, i32 3, i32 1)
  %".2084" = load ptr, ptr %"cells.5"
  %".2085" = getelementptr i8, ptr %".2084", i64 20864
  call void @"llvm.prefetch.p0"(ptr %".2085", i32 0, i32 3, i32 1)
  %".2087" = mul i64 %".2068", 4
  store i64 0, i64* %"channel.11"
  %".2089" = load i64, i64* %"channel.11"
  %".2090" = icmp slt i64 %".2089", %".2087"
  br i1 %".2090", label %"channel.body.11", label %"channel.end.11"
group.end.5.endif:
  %".2256" = mul i64 %".1750", 4160
  %".2257" = getelementptr i8, ptr %"outputs", i64 %".2256"
  %".2258" = mul i64 %".1750", 4
  %".2259" = getelementptr i8, ptr %"steps", i64 %".2258"
  %".2260" = getelementptr i8, ptr %".2259", i64 0
  %".2261" = load float, ptr %".2260", align 1
  %".2262" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2261", i32 0
  %".2263" = shufflevector <4 x float> %".2262", <4 x float> %".2262", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2264" = load <4 x float>, <4 x float>* %"sum.60"
  %".2265" = getelementptr i8, ptr %".2257", i64 0
  store <4 x float> %".2264", ptr %".2265", align 1
  %".2267" = load <4 x float>, <4 x float>* %"sum.61"
  %".2268" = getelementptr i8, ptr %".2257", i64 16
  store <4 x float> %".2267", ptr %".2268", align 1
  %".2270" = load <4 x float>, <4 x float>* %"sum.62"
  %".2271" = getelementptr i8, ptr %".2257", i64 32
  store <4 x float> %".2270", ptr %".2271", align 1
  %".2273" = load <4 x float>, <4 x float>* %"sum.63"
  %".2274" = getelementptr i8, ptr %".2257", i64 48
  store <4 x float> %".2273", ptr %".2274", align 1
  %".2276" = mul i64 %".1750", 4
  %".2277" = getelementptr i8, ptr %"steps", i64 %".2276"
  %".2278" = getelementptr i8, ptr %".2277", i64 4
  %".2279" = load float, ptr %".2278", align 1
  %".2280" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2279", i32 0
  %".2281" = shufflevector <4 x float> %".2280", <4 x float> %".2280", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2282" = load <4 x float>, <4 x float>* %"sum.64"
  %".2283" = getelementptr i8, ptr %".2257", i64 4160
  store <4 x float> %".2282", ptr %".2283", align 1
  %".2285" = load <4 x float>, <4 x float>* %"sum.65"
  %".2286" = getelementptr i8, ptr %".2257", i64 4176
  store <4 x float> %".2285", ptr %".2286", align 1
  %".2288" = load <4 x float>, <4 x float>* %"sum.66"
  %".2289" = getelementptr i8, ptr %".2257", i64 4192
  store <4 x float> %".2288", ptr %".2289", align 1
  %".2291" = load <4 x float>, <4 x float>* %"sum.67"
  %".2292" = getelementptr i8, ptr %".2257", i64 4208
  store <4 x float> %".2291", ptr %".2292", align 1
  %".2294" = mul i64 %".1750", 4
  %".2295" = getelementptr i8, ptr %"steps", i64 %".2294"
  %".2296" = getelementptr i8, ptr %".2295", i64 8
  %".2297" = load float, ptr %".2296", align 1
  %".2298" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2297", i32 0
  %".2299" = shufflevector <4 x float> %".2298", <4 x float> %".2298", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2300" = load <4 x float>, <4 x float>* %"sum.68"
  %".2301" = getelementptr i8, ptr %".2257", i64 8320
  store <4 x float> %".2300", ptr %".2301", align 1
  %".2303" = load <4 x float>, <4 x float>* %"sum.69"
  %".2304" = getelementptr i8, ptr %".2257", i64 8336
  store <4 x float> %".2303", ptr %".2304", align 1
  %".2306" = load <4 x float>, <4 x float>* %"sum.70"
  %".2307" = getelementptr i8, ptr %".2257", i64 8352
  store <4 x float> %".2306", ptr %".2307", align 1
  %".2309" = load <4 x float>, <4 x float>* %"sum.71"
  %".2310" = getelementptr i8, ptr %".2257", i64 8368
  store <4 x float> %".2309", ptr %".2310", align 1
  %".2312" = mul i64 %".1750", 4
  %".2313" = getelementptr i8, ptr %"steps", i64 %".2312"
  %".2314" = getelementptr i8, ptr %".2313", i64 12
  %".2315" = load float, ptr %".2314", align 1
  %".2316" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2315", i32 0
  %".2317" = shufflevector <4 x float> %".2316", <4 x float> %".2316", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2318" = load <4 x float>, <4 x float>* %"sum.72"
  %".2319" = getelementptr i8, ptr %".2257", i64 12480
  store <4 x float> %".2318", ptr %".2319", align 1
  %".2321" = load <4 x float>, <4 x float>* %"sum.73"
  %".2322" = getelementptr i8, ptr %".2257", i64 12496
  store <4 x float> %".2321", ptr %".2322", align 1
  %".2324" = load <4 x float>, <4 x float>* %"sum.74"
  %".2325" = getelementptr i8, ptr %".2257", i64 12512
  store <4 x float> %".2324", ptr %".2325", align 1
  %".2327" = load <4 x float>, <4 x float>* %"sum.75"
  %".2328" = getelementptr i8, ptr %".2257", i64 12528
  store <4 x float> %".2327", ptr %".2328", align 1
  %".2330" = mul i64 %".1750", 4
  %".2331" = getelementptr i8, ptr %"steps", i64 %".2330"
  %".2332" = getelementptr i8, ptr %".2331", i64 16
  %".2333" = load float, ptr %".2332", align 1
  %".2334" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2333", i32 0
  %".2335" = shufflevector <4 x float> %".2334", <4 x float> %".2334", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2336" = load <4 x float>, <4 x float>* %"sum.76"
  %".2337" = getelementptr i8, ptr %".2257", i64 16640
  store <4 x float> %".2336", ptr %".2337", align 1
  %".2339" = load <4 x float>, <4 x float>* %"sum.77"
  %".2340" = getelementptr i8, ptr %".2257", i64 16656
  store <4 x float> %".2339", ptr %".2340", align 1
  %".2342" = load <4 x float>, <4 x float>* %"sum.78"
  %".2343" = getelementptr i8, ptr %".2257", i64 16672
  store <4 x float> %".2342", ptr %".2343", align 1
  %".2345" = load <4 x float>, <4 x float>* %"sum.79"
  %".2346" = getelementptr i8, ptr %".2257", i64 16688
  store <4 x float> %".2345", ptr %".2346", align 1
  %".2348" = mul i64 %".1750", 4
  %".2349" = getelementptr i8, ptr %"steps", i64 %".2348"
  %".2350" = getelementptr i8, ptr %".2349", i64 20
  %".2351" = load float, ptr %".2350", align 1
  %".2352" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2351", i32 0
  %".2353" = shufflevector <4 x float> %".2352", <4 x float> %".2352", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2354" = load <4 x float>, <4 x float>* %"sum.80"
  %".2355" = getelementptr i8, ptr %".2257", i64 20800
  store <4 x float> %".2354", ptr %".2355", align 1
  %".2357" = load <4 x float>, <4 x float>* %"sum.81"
  %".2358" = getelementptr i8, ptr %".2257", i64 20816
  store <4 x float> %".2357", ptr %".2358", align 1
  %".2360" = load <4 x float>, <4 x float>* %"sum.82"
  %".2361" = getelementptr i8, ptr %".2257", i64 20832
  store <4 x float> %".2360", ptr %".2361", align 1
  %".2363" = load <4 x float>, <4 x float>* %"sum.83"
  %".2364" = getelementptr i8, ptr %".2257", i64 20848
  store <4 x float> %".2363", ptr %".2364", align 1
  br label %"while.body.endif.endif.endif.endif.endif.endif"
channel.body.11:
  %".2092" = load i64, i64* %"channel.11"
  %".2093" = load ptr, ptr %"cells.5"
  %".2094" = getelementptr i8, ptr %".2093", i64 %".2092"
  %".2095" = load <4 x float>, <4 x float>* %"sum.60"
  %".2096" = load <4 x float>, <4 x float>* %"sum.61"
  %".2097" = load <4 x float>, <4 x float>* %"sum.62"
  %".2098" = load <4 x float>, <4 x float>* %"sum.63"
  %".2099" = load <4 x float>, <4 x float>* %"sum.64"
  %".2100" = load <4 x float>, <4 x float>* %"sum.65"
  %".2101" = load <4 x float>, <4 x float>* %"sum.66"
  %".2102" = load <4 x float>, <4 x float>* %"sum.67"
  %".2103" = load <4 x float>, <4 x float>* %"sum.68"
  %".2104" = load <4 x float>, <4 x float>* %"sum.69"
  %".2105" = load <4 x float>, <4 x float>* %"sum.70"
  %".2106" = load <4 x float>, <4 x float>* %"sum.71"
  %".2107" = load <4 x float>, <4 x float>* %"sum.72"
  %".2108" = load <4 x float>, <4 x float>* %"sum.73"
  %".2109" = load <4 x float>, <4 x float>* %"sum.74"
  %".2110" = load <4 x float>, <4 x float>* %"sum.75"
  %".2111" = load <4 x float>, <4 x float>* %"sum.76"
  %".2112" = load <4 x float>, <4 x float>* %"sum.77"
  %".2113" = load <4 x float>, <4 x float>* %"sum.78"
  %".2114" = load <4 x float>, <4 x float>* %"sum.79"
  %".2115" = load <4 x float>, <4 x float>* %"sum.80"
  %".2116" = load <4 x float>, <4 x float>* %"sum.81"
  %".2117" = load <4 x float>, <4 x float>* %"sum.82"
  %".2118" = load <4 x float>, <4 x float>* %"sum.83"
  %".2119" = load ptr, ptr %"ahead"
  %".2120" = mul i64 %".22", 0
  %".2121" = getelementptr i8, ptr %".2119", i64 %".2120"
  call void @"llvm.prefetch.p0"(ptr %".2121", i32 0, i32 3, i32 1)
  %".2123" = load ptr, ptr %"fetch.1"
  %".2124" = mul i64 %"fetch_step", 0
  %".2125" = getelementptr i8, ptr %".2123", i64 %".2124"
  call void @"llvm.prefetch.p0"(ptr %".2125", i32 0, i32 2, i32 1)
  %".2127" = load ptr, ptr %"weight.5"
  %".2128" = getelementptr i8, ptr %".2127", i64 0
  %".2129" = load <4 x float>, ptr %".2128", align 1
  %".2130" = load ptr, ptr %"weight.5"
  %".2131" = getelementptr i8, ptr %".2130", i64 16
  %".2132" = load <4 x float>, ptr %".2131", align 1
  %".2133" = load ptr, ptr %"weight.5"
  %".2134" = getelementptr i8, ptr %".2133", i64 32
  %".2135" = load <4 x float>, ptr %".2134", align 1
  %".2136" = load ptr, ptr %"weight.5"
  %".2137" = getelementptr i8, ptr %".2136", i64 48
  %".2138" = load <4 x float>, ptr %".2137", align 1
  %".2139" = getelementptr i8, ptr %".2094", i64 0
  %".2140" = load float, ptr %".2139", align 1
  %".2141" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2140", i32 0
  %".2142" = shufflevector <4 x float> %".2141", <4 x float> %".2141", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2143" = fmul contract <4 x float> %".2142", %".2129"
  %".2144" = fadd contract <4 x float> %".2095", %".2143"
  %".2145" = fmul contract <4 x float> %".2142", %".2132"
  %".2146" = fadd contract <4 x float> %".2096", %".2145"
  %".2147" = fmul contract <4 x float> %".2142", %".2135"
  %".2148" = fadd contract <4 x float> %".2097", %".2147"
  %".2149" = fmul contract <4 x float> %".2142", %".2138"
  %".2150" = fadd contract <4 x float> %".2098", %".2149"
  %".2151" = getelementptr i8, ptr %".2094", i64 4160
  %".2152" = load float, ptr %".2151", align 1
  %".2153" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2152", i32 0
  %".2154" = shufflevector <4 x float> %".2153", <4 x float> %".2153", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2155" = fmul contract <4 x float> %".2154", %".2129"
  %".2156" = fadd contract <4 x float> %".2099", %".2155"
  %".2157" = fmul contract <4 x float> %".2154", %".2132"
  %".2158" = fadd contract <4 x float> %".2100", %".2157"
  %".2159" = fmul contract <4 x float> %".2154", %".2135"
  %".2160" = fadd contract <4 x float> %".2101", %".2159"
  %".2161" = fmul contract <4 x float> %".2154", %".2138"
  %".2162" = fadd contract <4 x float> %".2102", %".2161"
  %".2163" = getelementptr i8, ptr %".2094", i64 8320
  %".2164" = load float, ptr %".2163", align 1
  %".2165" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2164", i32 0
  %".2166" = shufflevector <4 x float> %".2165", <4 x float> %".2165", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2167" = fmul contract <4 x float> %".2166", %".2129"
  %".2168" = fadd contract <4 x float> %".2103", %".2167"
  %".2169" = fmul contract <4 x float> %".2166", %".2132"
  %".2170" = fadd contract <4 x float> %".2104", %".2169"
  %".2171" = fmul contract <4 x float> %".2166", %".2135"
  %".2172" = fadd contract <4 x float> %".2105", %".2171"
  %".2173" = fmul contract <4 x float> %".2166", %".2138"
  %".2174" = fadd contract <4 x float> %".2106", %".2173"
  %".2175" = getelementptr i8, ptr %".2094", i64 12480
  %".2176" = load float, ptr %".2175", align 1
  %".2177" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2176", i32 0
  %".2178" = shufflevector <4 x float> %".2177", <4 x float> %".2177", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2179" = fmul contract <4 x float> %".2178", %".2129"
  %".2180" = fadd contract <4 x float> %".2107", %".2179"
  %".2181" = fmul contract <4 x float> %".2178", %".2132"
  %".2182" = fadd contract <4 x float> %".2108", %".2181"
  %".2183" = fmul contract <4 x float> %".2178", %".2135"
  %".2184" = fadd contract <4 x float> %".2109", %".2183"
  %".2185" = fmul contract <4 x float> %".2178", %".2138"
  %".2186" = fadd contract <4 x float> %".2110", %".2185"
  %".2187" = getelementptr i8, ptr %".2094", i64 16640
  %".2188" = load float, ptr %".2187", align 1
  %".2189" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2188", i32 0
  %".2190" = shufflevector <4 x float> %".2189", <4 x float> %".2189", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2191" = fmul contract <4 x float> %".2190", %".2129"
  %".2192" = fadd contract <4 x float> %".2111", %".2191"
  %".2193" = fmul contract <4 x float> %".2190", %".2132"
  %".2194" = fadd contract <4 x float> %".2112", %".2193"
  %".2195" = fmul contract <4 x float> %".2190", %".2135"
  %".2196" = fadd contract <4 x float> %".2113", %".2195"
  %".2197" = fmul contract <4 x float> %".2190", %".2138"
  %".2198" = fadd contract <4 x float> %".2114", %".2197"
  %".2199" = getelementptr i8, ptr %".2094", i64 20800
  %".2200" = load float, ptr %".2199", align 1
  %".2201" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2200", i32 0
  %".2202" = shufflevector <4 x float> %".2201", <4 x float> %".2201", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2203" = fmul contract <4 x float> %".2202", %".2129"
  %".2204" = fadd contract <4 x float> %".2115", %".2203"
  %".2205" = fmul contract <4 x float> %".2202", %".2132"
  %".2206" = fadd contract <4 x float> %".2116", %".2205"
  %".2207" = fmul contract <4 x float> %".2202", %".2135"
  %".2208" = fadd contract <4 x float> %".2117", %".2207"
  %".2209" = fmul contract <4 x float> %".2202", %".2138"
  %".2210" = fadd contract <4 x float> %".2118", %".2209"
  store <4 x float> %".2144", <4 x float>* %"sum.60"
  store <4 x float> %".2146", <4 x float>* %"sum.61"
  store <4 x float> %".2148", <4 x float>* %"sum.62"
  store <4 x float> %".2150", <4 x float>* %"sum.63"
  store <4 x float> %".2156", <4 x float>* %"sum.64"
  store <4 x float> %".2158", <4 x float>* %"sum.65"
  store <4 x float> %".2160", <4 x float>* %"sum.66"
  store <4 x float> %".2162", <4 x float>* %"sum.67"
  store <4 x float> %".2168", <4 x float>* %"sum.68"
  store <4 x float> %".2170", <4 x float>* %"sum.69"
  store <4 x float> %".2172", <4 x float>* %"sum.70"
  store <4 x float> %".2174", <4 x float>* %"sum.71"
  store <4 x float> %".2180", <4 x float>* %"sum.72"
  store <4 x float> %".2182", <4 x float>* %"sum.73"
  store <4 x float> %".2184", <4 x float>* %"sum.74"
  store <4 x float> %".2186", <4 x float>* %"sum.75"
  store <4 x float> %".2192", <4 x float>* %"sum.76"
  store <4 x float> %".2194", <4 x float>* %"sum.77"
  store <4 x float> %".2196", <4 x float>* %"sum.78"
  store <4 x float> %".2198", <4 x float>* %"sum.79"
  store <4 x float> %".2204", <4 x float>* %"sum.80"
  store <4 x float> %".2206", <4 x float>* %"sum.81"
  store <4 x float> %".2208", <4 x float>* %"sum.82"
  store <4 x float> %".2210", <4 x float>* %"sum.83"
  %".2235" = load ptr, ptr %"weight.5"
  %".2236" = getelementptr i8, ptr %".2235", i64 64
  store ptr %".2236", ptr %"weight.5"
  %".2238" = load ptr, ptr %"ahead"
  %".2239" = mul i64 %".22", 1
  %".2240" = getelementptr i8, ptr %".2238", i64 %".2239"
  store ptr %".2240", ptr %"ahead"
  %".2242" = load ptr, ptr %"fetch.1"
  %".2243" = mul i64 %"fetch_step", 1
  %".2244" = getelementptr i8, ptr %".2242", i64 %".2243"
  store ptr %".2244", ptr %"fetch.1"
  %".2246" = load i64, i64* %"channel.11"
  %".2247" = add i64 %".2246", 4
  store i64 %".2247", i64* %"channel.11"
  %".2249" = load i64, i64* %"channel.11"
  %".2250" = icmp slt i64 %".2249", %".2087"
  br i1 %".2250", label %"channel.body.11", label %"channel.end.11"
channel.end.11:
  %".2252" = load ptr, ptr %"cells.5"
  %".2253" = getelementptr i8, ptr %".2252", i64 99840
  store ptr %".2253", ptr %"cells.5"
  br label %"group.end.5.endif"
}
