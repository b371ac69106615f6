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
  %".9" = mul i64 %"layer", 152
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
  %".246" = getelementptr i8, ptr %".10", i64 112
  %"width" = load i64, ptr %".246"
  %".247" = icmp sge i64 %"right.1", %"width"
  %".248" = getelementptr i8, ptr %".10", i64 112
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
  %".60" = getelementptr i8, ptr %"scratch", i64 33664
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
  %".97" = mul i64 %"first_source.1", 152
  %".98" = getelementptr i8, ptr %"layers.1", i64 %".97"
  %".99" = mul i64 %"first_source.1", 32
  %".100" = getelementptr i8, ptr %"scratch", i64 %".99"
  %".101" = getelementptr i8, ptr %".98", i64 96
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
  %".201" = getelementptr i8, ptr %"scratch", i64 33664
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
  %".252" = getelementptr i8, ptr %".10", i64 104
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
  %".260" = getelementptr i8, ptr %".10", i64 120
  %"shared" = load i64, ptr %".260"
  %".261" = icmp sgt i64 %"shared", 0
  %".262" = getelementptr i8, ptr %".7", i64 136
  %"arena" = load ptr, ptr %".262"
  %".263" = getelementptr i8, ptr %".12", i64 16
  %"left.2" = load i64, ptr %".263"
  %".264" = mul i64 %"left.2", -64
  %".265" = getelementptr i8, ptr %"scratch", i64 %".264"
  %".266" = select  i1 %".261", ptr %"arena", ptr %".265"
  %".267" = getelementptr i8, ptr %".10", i64 136
  %"ring_rows" = load i64, ptr %".267"
  %".268" = urem i64 %".259", %"ring_rows"
  %".269" = getelementptr i8, ptr %".10", i64 96
  %"groups.1" = load i64, ptr %".269"
  %".270" = mul i64 %".268", %"groups.1"
  %".271" = getelementptr i8, ptr %".10", i64 144
  %"group_bytes" = load i64, ptr %".271"
  %".272" = mul i64 %".270", %"group_bytes"
  %".273" = getelementptr i8, ptr %".10", i64 128
  %"offset_bytes" = load i64, ptr %".273"
  %".274" = getelementptr i8, ptr %".266", i64 %"offset_bytes"
  %".275" = getelementptr i8, ptr %".274", i64 %".272"
  %".276" = getelementptr i8, ptr %".275", i64 -384
  %".277" = getelementptr i8, ptr %".10", i64 96
  %"groups.2" = load i64, ptr %".277"
  store i64 0, i64* %"group"
  %".279" = load i64, i64* %"group"
  %".280" = icmp slt i64 %".279", %"groups.2"
  br i1 %".280", label %"group.body", label %"group.end"
y.end:
  br label %"block.end.endif"
group.body:
  %".282" = load i64, i64* %"group"
  %".283" = getelementptr i8, ptr %".10", i64 144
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
  %".303" = getelementptr i8, ptr %".10", i64 104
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
  %".311" = getelementptr i8, ptr %".10", i64 120
  %"shared.1" = load i64, ptr %".311"
  %".312" = icmp sgt i64 %"shared.1", 0
  %".313" = getelementptr i8, ptr %".7", i64 136
  %"arena.1" = load ptr, ptr %".313"
  %".314" = getelementptr i8, ptr %".12", i64 16
  %"left.3" = load i64, ptr %".314"
  %".315" = mul i64 %"left.3", -64
  %".316" = getelementptr i8, ptr %"scratch", i64 %".315"
  %".317" = select  i1 %".312", ptr %"arena.1", ptr %".316"
  %".318" = getelementptr i8, ptr %".10", i64 136
  %"ring_rows.1" = load i64, ptr %".318"
  %".319" = urem i64 %".310", %"ring_rows.1"
  %".320" = getelementptr i8, ptr %".10", i64 96
  %"groups.3" = load i64, ptr %".320"
  %".321" = mul i64 %".319", %"groups.3"
  %".322" = getelementptr i8, ptr %".10", i64 144
  %"group_bytes.2" = load i64, ptr %".322"
  %".323" = mul i64 %".321", %"group_bytes.2"
  %".324" = getelementptr i8, ptr %".10", i64 128
  %"offset_bytes.1" = load i64, ptr %".324"
  %".325" = getelementptr i8, ptr %".317", i64 %"offset_bytes.1"
  %".326" = getelementptr i8, ptr %".325", i64 %".323"
  %".327" = mul i64 %"width.1", 64
  %".328" = getelementptr i8, ptr %".326", i64 %".327"
  %".329" = getelementptr i8, ptr %".10", i64 96
  %"groups.4" = load i64, ptr %".329"
  store i64 0, i64* %"group.1"
  %".331" = load i64, i64* %"group.1"
  %".332" = icmp slt i64 %".331", %"groups.4"
  br i1 %".332", label %"group.body.1", label %"group.end.1"
y.end.1:
  br label %"block.end.endif.endif"
group.body.1:
  %".334" = load i64, i64* %"group.1"
  %".335" = getelementptr i8, ptr %".10", i64 144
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
  %".9" = mul i64 %"layer", 152
  %".10" = getelementptr i8, ptr %"layers", i64 %".9"
  %".11" = mul i64 %"layer", 32
  %".12" = getelementptr i8, ptr %"scratch", i64 %".11"
  %".13" = getelementptr i8, ptr %".10", i64 8
  %"first_source" = load i64, ptr %".13"
  %".14" = getelementptr i8, ptr %"job", i64 0
  %".15" = getelementptr i8, ptr %".14", i64 120
  %"layers.1" = load ptr, ptr %".15"
  %".16" = mul i64 %"first_source", 152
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
  %".25" = mul i64 %".22", 152
  %".26" = getelementptr i8, ptr %"layers.2", i64 %".25"
  %".27" = mul i64 %".22", 32
  %".28" = getelementptr i8, ptr %"scratch", i64 %".27"
  %".29" = getelementptr i8, ptr %".10", i64 16
  %"second_source.1" = load i64, ptr %".29"
  %".30" = icmp sge i64 %"second_source.1", 0
  %".31" = getelementptr i8, ptr %".17", i64 96
  %"groups" = load i64, ptr %".31"
  %".32" = mul i64 %"groups", 16
  %".33" = getelementptr i8, ptr %".26", i64 88
  %"channels" = load i64, ptr %".33"
  %".34" = add i64 %".32", %"channels"
  %".35" = getelementptr i8, ptr %".17", i64 88
  %"channels.1" = load i64, ptr %".35"
  %".36" = select  i1 %".30", i64 %".34", i64 %"channels.1"
  %".37" = getelementptr i8, ptr %".10", i64 56
  %"weights" = load ptr, ptr %".37"
  store ptr %"weights", ptr %"weights.1"
  store i64 0, i64* %"fetched"
  %".40" = add i64 %"patches", 6
  %".41" = sub i64 %".40", 1
  %".42" = udiv i64 %".41", 6
  %".43" = getelementptr i8, ptr %".10", i64 40
  %"patch" = load i64, ptr %".43"
  %".44" = add i64 %"patch", 2
  %".45" = getelementptr i8, ptr %".10", i64 40
  %"patch.1" = load i64, ptr %".45"
  %".46" = add i64 %"patch.1", 2
  %".47" = mul i64 %".44", %".46"
  store i64 0, i64* %"position"
  %".49" = load i64, i64* %"position"
  %".50" = icmp slt i64 %".49", %".47"
  br i1 %".50", label %"position.body", label %"position.end"
position.body:
  %".52" = load i64, i64* %"position"
  %".53" = getelementptr i8, ptr %".10", i64 48
  %"vanishing" = load i64, ptr %".53"
  %".54" = ashr i64 %"vanishing", %".52"
  %".55" = and i64 %".54", 1
  %".56" = getelementptr i8, ptr %".17", i64 96
  %"groups.1" = load i64, ptr %".56"
  %".57" = mul i64 %".55", %"groups.1"
  %".58" = mul i64 %".57", 16
  %".59" = sub i64 %".36", %".58"
  %".60" = getelementptr i8, ptr %"scratch", i64 33664
  %".61" = mul i64 %".52", 64
  %".62" = getelementptr i8, ptr %".60", i64 %".61"
  %".63" = getelementptr i8, ptr %".62", i64 64
  %".64" = mul i64 %".57", 99840
  %".65" = getelementptr i8, ptr %".63", i64 %".64"
  %".66" = getelementptr i8, ptr %".10", i64 96
  %"groups.2" = load i64, ptr %".66"
  %".67" = getelementptr i8, ptr %".10", i64 72
  %"panel_groups" = load i64, ptr %".67"
  store i64 0, i64* %"group"
  %".69" = load i64, i64* %"group"
  %".70" = icmp slt i64 %".69", %"groups.2"
  br i1 %".70", label %"group.body", label %"group.end"
position.end:
  ret void
group.body:
  %".72" = load i64, i64* %"group"
  %".73" = getelementptr i8, ptr %".10", i64 96
  %"groups.3" = load i64, ptr %".73"
  %".74" = sub i64 %"groups.3", %".72"
  %".75" = getelementptr i8, ptr %".10", i64 72
  %"panel_groups.1" = load i64, ptr %".75"
  %".76" = icmp slt i64 %".74", %"panel_groups.1"
  %".77" = select  i1 %".76", i64 %".74", i64 %"panel_groups.1"
  %".78" = getelementptr i8, ptr %"scratch", i64 10368
  %".79" = load i64, i64* %"fetched"
  %".80" = mul i64 %".79", 16
  %".81" = getelementptr i8, ptr %".78", i64 %".80"
  %".82" = load i64, i64* %"fetched"
  %".83" = icmp slt i64 %".82", %"fetches"
  %".84" = getelementptr i8, ptr %".81", i64 0
  %"start" = load ptr, ptr %".84"
  %".85" = select  i1 %".83", ptr %"start", ptr %"scratch"
  %".86" = getelementptr i8, ptr %".81", i64 8
  %"size_bytes" = load i64, ptr %".86"
  %".87" = mul i64 %".59", %".42"
  %".88" = add i64 %"size_bytes", %".87"
  %".89" = sub i64 %".88", 1
  %".90" = udiv i64 %".89", %".87"
  %".91" = select  i1 %".83", i64 %".90", i64 0
  %".92" = load i64, i64* %"fetched"
  %".93" = select  i1 %".83", i64 1, i64 0
  %".94" = add i64 %".92", %".93"
  store i64 %".94", i64* %"fetched"
  %".96" = mul i64 %".72", 99840
  %".97" = getelementptr i8, ptr %".62", i64 %".96"
  %".98" = icmp eq i64 %".77", 1
  br i1 %".98", label %"group.body.if", label %"group.body.endif"
group.end:
  %".114" = load i64, i64* %"position"
  %".115" = add i64 %".114", 1
  store i64 %".115", i64* %"position"
  %".117" = load i64, i64* %"position"
  %".118" = icmp slt i64 %".117", %".47"
  br i1 %".118", label %"position.body", label %"position.end"
group.body.if:
  %".100" = load ptr, ptr %"weights.1"
  call void @"panel_1"(ptr %".65", ptr %".100", ptr %".97", i64 %".59", i64 %"patches", ptr %".85", i64 %".91")
  br label %"group.body.endif"
group.body.endif:
  %".103" = load ptr, ptr %"weights.1"
  %".104" = mul i64 %".59", %".77"
  %".105" = mul i64 %".104", 64
  %".106" = getelementptr i8, ptr %".103", i64 %".105"
  store ptr %".106", ptr %"weights.1"
  %".108" = load i64, i64* %"group"
  %".109" = add i64 %".108", %"panel_groups"
  store i64 %".109", i64* %"group"
  %".111" = load i64, i64* %"group"
  %".112" = icmp slt i64 %".111", %"groups.2"
  br i1 %".112", label %"group.body", label %"group.end"
}

define void @"panel_1"(ptr %"inputs", ptr %"weights", ptr %"outputs", i64 %"depth", i64 %"patches", ptr %"fetch", i64 %"fetch_step") nounwind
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
  %".9" = add i64 %"patches", 6
  %".10" = sub i64 %".9", 1
  %".11" = udiv i64 %".10", 6
  store i64 %".11", i64* %"passes"
  %".13" = mul i64 %"depth", 64
  %".14" = getelementptr i8, ptr %"weights", i64 %".13"
  store ptr %".14", ptr %"ahead"
  store ptr %"fetch", ptr %"fetch.1"
  %".17" = load i64, i64* %"passes"
  %".18" = add i64 64, %".17"
  %".19" = sub i64 %".18", 1
  %".20" = udiv i64 %".19", %".17"
  store i64 0, i64* %"done"
  %".22" = load i64, i64* %"passes"
  %".23" = icmp sgt i64 %".22", 0
  br i1 %".23", label %"while.body", label %"while.end"
while.body:
  %".25" = load i64, i64* %"done"
  %".26" = sub i64 %"patches", %".25"
  %".27" = load i64, i64* %"passes"
  %".28" = mul i64 %".27", 5
  %".29" = icmp sgt i64 %".26", %".28"
  %".30" = load i64, i64* %"done"
  %".31" = sub i64 %"patches", %".30"
  %".32" = icmp slt i64 %".31", 5
  %".33" = select  i1 %".32", i64 %".31", i64 5
  %".34" = select  i1 %".29", i64 6, i64 %".33"
  %".35" = icmp eq i64 %".34", 1
  br i1 %".35", label %"while.body.if", label %"while.body.endif"
while.end:
  ret void
while.body.if:
  %".37" = load i64, i64* %"done"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.1"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.2"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.3"
  store ptr %"weights", ptr %"weight"
  %".43" = mul i64 %".37", 4160
  %".44" = getelementptr i8, ptr %"inputs", i64 %".43"
  store ptr %".44", ptr %"cells"
  %".46" = udiv i64 %"depth", 16
  store i64 0, i64* %"group"
  %".48" = load i64, i64* %"group"
  %".49" = icmp slt i64 %".48", %".46"
  br i1 %".49", label %"group.body", label %"group.end"
while.body.endif:
  %".220" = icmp eq i64 %".34", 2
  br i1 %".220", label %"while.body.endif.if", label %"while.body.endif.endif"
group.body:
  %".51" = load i64, i64* %"group"
  %".52" = load ptr, ptr %"cells"
  %".53" = getelementptr i8, ptr %".52", i64 64
  call void @"llvm.prefetch.p0"(ptr %".53", i32 0, i32 3, i32 1)
  %".55" = mul i64 16, 4
  store i64 0, i64* %"channel"
  %".57" = load i64, i64* %"channel"
  %".58" = icmp slt i64 %".57", %".55"
  br i1 %".58", label %"channel.body", label %"channel.end"
group.end:
  %".129" = urem i64 %"depth", 16
  %".130" = icmp sgt i64 %".129", 0
  br i1 %".130", label %"group.end.if", label %"group.end.endif"
channel.body:
  %".60" = load i64, i64* %"channel"
  %".61" = load ptr, ptr %"cells"
  %".62" = getelementptr i8, ptr %".61", i64 %".60"
  %".63" = load <4 x float>, <4 x float>* %"sum"
  %".64" = load <4 x float>, <4 x float>* %"sum.1"
  %".65" = load <4 x float>, <4 x float>* %"sum.2"
  %".66" = load <4 x float>, <4 x float>* %"sum.3"
  %".67" = load ptr, ptr %"ahead"
  %".68" = mul i64 %".20", 0
  %".69" = getelementptr i8, ptr %".67", i64 %".68"
  call void @"llvm.prefetch.p0"(ptr %".69", i32 0, i32 3, i32 1)
  %".71" = load ptr, ptr %"fetch.1"
  %".72" = mul i64 %"fetch_step", 0
  %".73" = getelementptr i8, ptr %".71", i64 %".72"
  call void @"llvm.prefetch.p0"(ptr %".73", i32 0, i32 2, i32 1)
  %".75" = load ptr, ptr %"weight"
  %".76" = getelementptr i8, ptr %".75", i64 0
  %".77" = load <4 x float>, ptr %".76", align 1
  %".78" = load ptr, ptr %"weight"
  %".79" = getelementptr i8, ptr %".78", i64 16
  %".80" = load <4 x float>, ptr %".79", align 1
  %".81" = load ptr, ptr %"weight"
  %".82" = getelementptr i8, ptr %".81", i64 32
  %".83" = load <4 x float>, ptr %".82", align 1
  %".84" = load ptr, ptr %"weight"
  %".85" = getelementptr i8, ptr %".84", i64 48
  %".86" = load <4 x float>, ptr %".85", align 1
  %".87" = getelementptr i8, ptr %".62", i64 0
  %".88" = load float, ptr %".87", align 1
  %".89" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".88", i32 0
  %".90" = shufflevector <4 x float> %".89", <4 x float> %".89", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".91" = fmul contract <4 x float> %".90", %".77"
  %".92" = fadd contract <4 x float> %".63", %".91"
  %".93" = fmul contract <4 x float> %".90", %".80"
  %".94" = fadd contract <4 x float> %".64", %".93"
  %".95" = fmul contract <4 x float> %".90", %".83"
  %".96" = fadd contract <4 x float> %".65", %".95"
  %".97" = fmul contract <4 x float> %".90", %".86"
  %".98" = fadd contract <4 x float> %".66", %".97"
  store <4 x float> %".92", <4 x float>* %"sum"
  store <4 x float> %".94", <4 x float>* %"sum.1"
  store <4 x float> %".96", <4 x float>* %"sum.2"
  store <4 x float> %".98", <4 x float>* %"sum.3"
  %".103" = load ptr, ptr %"weight"
  %".104" = getelementptr i8, ptr %".103", i64 64
  store ptr %".104", ptr %"weight"
  %".106" = load ptr, ptr %"ahead"
  %".107" = mul i64 %".20", 1
  %".108" = getelementptr i8, ptr %".106", i64 %".107"
  store ptr %".108", ptr %"ahead"
  %".110" = load ptr, ptr %"fetch.1"
  %".111" = mul i64 %"fetch_step", 1
  %".112" = getelementptr i8, ptr %".110", i64 %".111"
  store ptr %".112", ptr %"fetch.1"
  %".114" = load i64, i64* %"channel"
  %".115" = add i64 %".114", 4
  store i64 %".115", i64* %"channel"
  %".117" = load i64, i64* %"channel"
  %".118" = icmp slt i64 %".117", %".55"
  br i1 %".118", label %"channel.body", label %"channel.end"
channel.end:
  %".120" = load ptr, ptr %"cells"
  %".121" = getelementptr i8, ptr %".120", i64 99840
  store ptr %".121", ptr %"cells"
  %".123" = load i64, i64* %"group"
  %".124" = add i64 %".123", 1
  store i64 %".124", i64* %"group"
  %".126" = load i64, i64* %"group"
  %".127" = icmp slt i64 %".126", %".46"
  br i1 %".127", label %"group.body", label %"group.end"
group.end.if:
  %".132" = urem i64 %"depth", 16
  %".133" = load ptr, ptr %"cells"
  %".134" = getelementptr i8, ptr %".133", i64 64
  call void @"llvm.prefetch.p0"(ptr %".134", i32 0, i32 3, i32 1)
  %".136" = mul i64 %".132", 4
  store i64 0, i64* %"channel.1"
  %".138" = load i64, i64* %"channel.1"
  %".139" = icmp slt i64 %".138", %".136"
  br i1 %".139", label %"channel.body.1", label %"channel.end.1"
group.end.endif:
  %".205" = mul i64 %".37", 4160
  %".206" = getelementptr i8, ptr %"outputs", i64 %".205"
  %".207" = getelementptr i8, ptr %".206", i64 0
  %".208" = load <4 x float>, <4 x float>* %"sum"
  store <4 x float> %".208", ptr %".207", align 1
  %".210" = getelementptr i8, ptr %".206", i64 16
  %".211" = load <4 x float>, <4 x float>* %"sum.1"
  store <4 x float> %".211", ptr %".210", align 1
  %".213" = getelementptr i8, ptr %".206", i64 32
  %".214" = load <4 x float>, <4 x float>* %"sum.2"
  store <4 x float> %".214", ptr %".213", align 1
  %".216" = getelementptr i8, ptr %".206", i64 48
  %".217" = load <4 x float>, <4 x float>* %"sum.3"
  store <4 x float> %".217", ptr %".216", align 1
  br label %"while.body.endif"
channel.body.1:
  %".141" = load i64, i64* %"channel.1"
  %".142" = load ptr, ptr %"cells"
  %".143" = getelementptr i8, ptr %".142", i64 %".141"
  %".144" = load <4 x float>, <4 x float>* %"sum"
  %".145" = load <4 x float>, <4 x float>* %"sum.1"
  %".146" = load <4 x float>, <4 x float>* %"sum.2"
  %".147" = load <4 x float>, <4 x float>* %"sum.3"
  %".148" = load ptr, ptr %"ahead"
  %".149" = mul i64 %".20", 0
  %".150" = getelementptr i8, ptr %".148", i64 %".149"
  call void @"llvm.prefetch.p0"(ptr %".150", i32 0, i32 3, i32 1)
  %".152" = load ptr, ptr %"fetch.1"
  %".153" = mul i64 %"fetch_step", 0
  %".154" = getelementptr i8, ptr %".152", i64 %".153"
  call void @"llvm.prefetch.p0"(ptr %".154", i32 0, i32 2, i32 1)
  %".156" = load ptr, ptr %"weight"
  %".157" = getelementptr i8, ptr %".156", i64 0
  %".158" = load <4 x float>, ptr %".157", align 1
  %".159" = load ptr, ptr %"weight"
  %".160" = getelementptr i8, ptr %".159", i64 16
  %".161" = load <4 x float>, ptr %".160", align 1
  %".162" = load ptr, ptr %"weight"
  %".163" = getelementptr i8, ptr %".162", i64 32
  %".164" = load <4 x float>, ptr %".163", align 1
  %".165" = load ptr, ptr %"weight"
  %".166" = getelementptr i8, ptr %".165", i64 48
  %".167" = load <4 x float>, ptr %".166", align 1
  %".168" = getelementptr i8, ptr %".143", i64 0
  %".169" = load float, ptr %".168", align 1
  %".170" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".169", i32 0
  %".171" = shufflevector <4 x float> %".170", <4 x float> %".170", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".172" = fmul contract <4 x float> %".171", %".158"
  %".173" = fadd contract <4 x float> %".144", %".172"
  %".174" = fmul contract <4 x float> %".171", %".161"
  %".175" = fadd contract <4 x float> %".145", %".174"
  %".176" = fmul contract <4 x float> %".171", %".164"
  %".177" = fadd contract <4 x float> %".146", %".176"
  %".178" = fmul contract <4 x float> %".171", %".167"
  %".179" = fadd contract <4 x float> %".147", %".178"
  store <4 x float> %".173", <4 x float>* %"sum"
  store <4 x float> %".175", <4 x float>* %"sum.1"
  store <4 x float> %".177", <4 x float>* %"sum.2"
  store <4 x float> %".179", <4 x float>* %"sum.3"
  %".184" = load ptr, ptr %"weight"
  %".185" = getelementptr i8, ptr %".184", i64 64
  store ptr %".185", ptr %"weight"
  %".187" = load ptr, ptr %"ahead"
  %".188" = mul i64 %".20", 1
  %".189" = getelementptr i8, ptr %".187", i64 %".188"
  store ptr %".189", ptr %"ahead"
  %".191" = load ptr, ptr %"fetch.1"
  %".192" = mul i64 %"fetch_step", 1
  %".193" = getelementptr i8, ptr %".191", i64 %".192"
  store ptr %".193", ptr %"fetch.1"
  %".195" = load i64, i64* %"channel.1"
  %".196" = add i64 %".195", 4
  store i64 %".196", i64* %"channel.1"
  %".198" = load i64, i64* %"channel.1"
  %".199" = icmp slt i64 %".198", %".136"
  br i1 %".199", label %"channel.body.1", label %"channel.end.1"
channel.end.1:
  %".201" = load ptr, ptr %"cells"
  %".202" = getelementptr i8, ptr %".201", i64 99840
  store ptr %".202", ptr %"cells"
  br label %"group.end.endif"
while.body.endif.if:
  %".222" = load i64, i64* %"done"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.4"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.5"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.6"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.7"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.8"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.9"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.10"
  store <4 x float> <float              0x0, float              0x0, float              0x0, float              0x0>, <4 x float>* %"sum.11"
  store ptr %"weights", ptr %"weight.1"
  %".232" = mul i64 %".222", 4160
  %".233" = getelementptr i8, ptr %"inputs", i64 %".232"
  store ptr %".233", ptr %"cells.1"
  %".235" = udiv i64 %"depth", 16
  store i64 0, i64* %"group.1"
  %".237" = load i64, i64* %"group.1"
  %".238" = icmp slt i64 %".237", %".235"
  br i1 %".238", label %"group.body.1", label %"group.end.1"
while.body.endif.endif:
  %".467" = icmp eq i64 %".34", 3
  br i1 %".467", label %"while.body.endif.endif.if", label %"while.body.endif.endif.endif"
group.body.1:
  %".240" = load i64, i64* %"group.1"
  %".241" = load ptr, ptr %"cells.1"
  %".242" = getelementptr i8, ptr %".241", i64 64
  call void @"llvm.prefetch.p0"(ptr %".242", i32 0, i32 3, i32 1)
  %".244" = load ptr, ptr %"cells.1"
  %".245" = getelementptr i8, ptr %".244", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".245", i32 0, i32 3, i32 1)
  %".247" = mul i64 16, 4
  store i64 0, i64* %"channel.2"
  %".249" = load i64, i64* %"channel.2"
  %".250" = icmp slt i64 %".249", %".247"
  br i1 %".250", label %"channel.body.2", label %"channel.end.2"
group.end.1:
  %".341" = urem i64 %"depth", 16
  %".342" = icmp sgt i64 %".341", 0
  br i1 %".342", label %"group.end.1.if", label %"group.end.1.endif"
channel.body.2:
  %".252" = load i64, i64* %"channel.2"
  %".253" = load ptr, ptr %"cells.1"
  %".254" = getelementptr i8, ptr %".253", i64 %".252"
  %".255" = load <4 x float>, <4 x float>* %"sum.4"
  %".256" = load <4 x float>, <4 x float>* %"sum.5"
  %".257" = load <4 x float>, <4 x float>* %"sum.6"
  %".258" = load <4 x float>, <4 x float>* %"sum.7"
  %".259" = load <4 x float>, <4 x float>* %"sum.8"
  %".260" = load <4 x float>, <4 x float>* %"sum.9"
  %".261" = load <4 x float>, <4 x float>* %"sum.10"
  %".262" = load <4 x float>, <4 x float>* %"sum.11"
  %".263" = load ptr, ptr %"ahead"
  %".264" = mul i64 %".20", 0
  %".265" = getelementptr i8, ptr %".263", i64 %".264"
  call void @"llvm.prefetch.p0"(ptr %".265", i32 0, i32 3, i32 1)
  %".267" = load ptr, ptr %"fetch.1"
  %".268" = mul i64 %"fetch_step", 0
  %".269" = getelementptr i8, ptr %".267", i64 %".268"
  call void @"llvm.prefetch.p0"(ptr %".269", i32 0, i32 2, i32 1)
  %".271" = load ptr, ptr %"weight.1"
  %".272" = getelementptr i8, ptr %".271", i64 0
  %".273" = load <4 x float>, ptr %".272", align 1
  %".274" = load ptr, ptr %"weight.1"
  %".275" = getelementptr i8, ptr %".274", i64 16
  %".276" = load <4 x float>, ptr %".275", align 1
  %".277" = load ptr, ptr %"weight.1"
  %".278" = getelementptr i8, ptr %".277", i64 32
  %".279" = load <4 x float>, ptr %".278", align 1
  %".280" = load ptr, ptr %"weight.1"
  %".281" = getelementptr i8, ptr %".280", i64 48
  %".282" = load <4 x float>, ptr %".281", align 1
  %".283" = getelementptr i8, ptr %".254", i64 0
  %".284" = load float, ptr %".283", align 1
  %".285" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".284", i32 0
  %".286" = shufflevector <4 x float> %".285", <4 x float> %".285", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".287" = fmul contract <4 x float> %".286", %".273"
  %".288" = fadd contract <4 x float> %".255", %".287"
  %".289" = fmul contract <4 x float> %".286", %".276"
  %".290" = fadd contract <4 x float> %".256", %".289"
  %".291" = fmul contract <4 x float> %".286", %".279"
  %".292" = fadd contract <4 x float> %".257", %".291"
  %".293" = fmul contract <4 x float> %".286", %".282"
  %".294" = fadd contract <4 x float> %".258", %".293"
  %".295" = getelementptr i8, ptr %".254", i64 4160
  %".296" = load float, ptr %".295", align 1
  %".297" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".296", i32 0
  %".298" = shufflevector <4 x float> %".297", <4 x float> %".297", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".299" = fmul contract <4 x float> %".298", %".273"
  %".300" = fadd contract <4 x float> %".259", %".299"
  %".301" = fmul contract <4 x float> %".298", %".276"
  %".302" = fadd contract <4 x float> %".260", %".301"
  %".303" = fmul contract <4 x float> %".298", %".279"
  %".304" = fadd contract <4 x float> %".261", %".303"
  %".305" = fmul contract <4 x float> %".298", %".282"
  %".306" = fadd contract <4 x float> %".262", %".305"
  store <4 x float> %".288", <4 x float>* %"sum.4"
  store <4 x float> %".290", <4 x float>* %"sum.5"
  store <4 x float> %".292", <4 x float>* %"sum.6"
  store <4 x float> %".294", <4 x float>* %"sum.7"
  store <4 x float> %".300", <4 x float>* %"sum.8"
  store <4 x float> %".302", <4 x float>* %"sum.9"
  store <4 x float> %".304", <4 x float>* %"sum.10"
  store <4 x float> %".306", <4 x float>* %"sum.11"
  %".315" = load ptr, ptr %"weight.1"
  %".316" = getelementptr i8, ptr %".315", i64 64
  store ptr %".316", ptr %"weight.1"
  %".318" = load ptr, ptr %"ahead"
  %".319" = mul i64 %".20", 1
  %".320" = getelementptr i8, ptr %".318", i64 %".319"
  store ptr %".320", ptr %"ahead"
  %".322" = load ptr, ptr %"fetch.1"
  %".323" = mul i64 %"fetch_step", 1
  %".324" = getelementptr i8, ptr %".322", i64 %".323"
  store ptr %".324", ptr %"fetch.1"
  %".326" = load i64, i64* %"channel.2"
  %".327" = add i64 %".326", 4
  store i64 %".327", i64* %"channel.2"
  %".329" = load i64, i64* %"channel.2"
  %".330" = icmp slt i64 %".329", %".247"
  br i1 %".330", label %"channel.body.2", label %"channel.end.2"
channel.end.2:
  %".332" = load ptr, ptr %"cells.1"
  %".333" = getelementptr i8, ptr %".332", i64 99840
  store ptr %".333", ptr %"cells.1"
  %".335" = load i64, i64* %"group.1"
  %".336" = add i64 %".335", 1
  store i64 %".336", i64* %"group.1"
  %".338" = load i64, i64* %"group.1"
  %".339" = icmp slt i64 %".338", %".235"
  br i1 %".339", label %"group.body.1", label %"group.end.1"
group.end.1.if:
  %".344" = urem i64 %"depth", 16
  %".345" = load ptr, ptr %"cells.1"
  %".346" = getelementptr i8, ptr %".345", i64 64
  call void @"llvm.prefetch.p0"(ptr %".346", i32 0, i32 3, i32 1)
  %".348" = load ptr, ptr %"cells.1"
  %".349" = getelementptr i8, ptr %".348", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".349", i32 0, i32 3, i32 1)
  %".351" = mul i64 %".344", 4
  store i64 0, i64* %"channel.3"
  %".353" = load i64, i64* %"channel.3"
  %".354" = icmp slt i64 %".353", %".351"
  br i1 %".354", label %"channel.body.3", label %"channel.end.3"
group.end.1.endif:
  %".440" = mul i64 %".222", 4160
  %".441" = getelementptr i8, ptr %"outputs", i64 %".440"
  %".442" = getelementptr i8, ptr %".441", i64 0
  %".443" = load <4 x float>, <4 x float>* %"sum.4"
  store <4 x float> %".443", ptr %".442", align 1
  %".445" = getelementptr i8, ptr %".441", i64 16
  %".446" = load <4 x float>, <4 x float>* %"sum.5"
  store <4 x float> %".446", ptr %".445", align 1
  %".448" = getelementptr i8, ptr %".441", i64 32
  %".449" = load <4 x float>, <4 x float>* %"sum.6"
  store <4 x float> %".449", ptr %".448", align 1
  %".451" = getelementptr i8, ptr %".441", i64 48
  %".452" = load <4 x float>, <4 x float>* %"sum.7"
  store <4 x float> %".452", ptr %".451", align 1
  %".454" = getelementptr i8, ptr %".441", i64 4160
  %".455" = load <4 x float>, <4 x float>* %"sum.8"
  store <4 x float> %".455", ptr %".454", align 1
  %".457" = getelementptr i8, ptr %".441", i64 4176
  %".458" = load <4 x float>, <4 x float>* %"sum.9"
  store <4 x float> %".458", ptr %".457", align 1
  %".460" = getelementptr i8, ptr %".441", i64 4192
  %".461" = load <4 x float>, <4 x float>* %"sum.10"
  store <4 x float> %".461", ptr %".460", align 1
  %".463" = getelementptr i8, ptr %".441", i64 4208
  %".464" = load <4 x float>, <4 x float>* %"sum.11"
  store <4 x float> %".464", ptr %".463", align 1
  br label %"while.body.endif.endif"
channel.body.3:
  %".356" = load i64, i64* %"channel.3"
  %".357" = load ptr, ptr %"cells.1"
  %".358" = getelementptr i8, ptr %".357", i64 %".356"
  %".359" = load <4 x float>, <4 x float>* %"sum.4"
  %".360" = load <4 x float>, <4 x float>* %"sum.5"
  %".361" = load <4 x float>, <4 x float>* %"sum.6"
  %".362" = load <4 x float>, <4 x float>* %"sum.7"
  %".363" = load <4 x float>, <4 x float>* %"sum.8"
  %".364" = load <4 x float>, <4 x float>* %"sum.9"
  %".365" = load <4 x float>, <4 x float>* %"sum.10"
  %".366" = load <4 x float>, <4 x float>* %"sum.11"
  %".367" = load ptr, ptr %"ahead"
  %".368" = mul i64 %".20", 0
  %".369" = getelementptr i8, ptr %".367", i64 %".368"
  call void @"llvm.prefetch.p0"(ptr %".369", i32 0, i32 3, i32 1)
  %".371" = load ptr, ptr %"fetch.1"
  %".372" = mul i64 %"fetch_step", 0
  %".373" = getelementptr i8, ptr %".371", i64 %".372"
  call void @"llvm.prefetch.p0"(ptr %".373", i32 0, i32 2, i32 1)
  %".375" = load ptr, ptr %"weight.1"
  %".376" = getelementptr i8, ptr %".375", i64 0
  %".377" = load <4 x float>, ptr %".376", align 1
  %".378" = load ptr, ptr %"weight.1"
  %".379" = getelementptr i8, ptr %".378", i64 16
  %".380" = load <4 x float>, ptr %".379", align 1
  %".381" = load ptr, ptr %"weight.1"
  %".382" = getelementptr i8, ptr %".381", i64 32
  %".383" = load <4 x float>, ptr %".382", align 1
  %".384" = load ptr, ptr %"weight.1"
  %".385" = getelementptr i8, ptr %".384", i64 48
  %".386" = load <4 x float>, ptr %".385", align 1
  %".387" = getelementptr i8, ptr %".358", i64 0
  %".388" = load float, ptr %".387", align 1
  %".389" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".388", i32 0
  %".390" = shufflevector <4 x float> %".389", <4 x float> %".389", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".391" = fmul contract <4 x float> %".390", %".377"
  %".392" = fadd contract <4 x float> %".359", %".391"
  %".393" = fmul contract <4 x float> %".390", %".380"
  %".394" = fadd contract <4 x float> %".360", %".393"
  %".395" = fmul contract <4 x float> %".390", %".383"
  %".396" = fadd contract <4 x float> %".361", %".395"
  %".397" = fmul contract <4 x float> %".390", %".386"
  %".398" = fadd contract <4 x float> %".362", %".397"
  %".399" = getelementptr i8, ptr %".358", i64 4160
  %".400" = load float, ptr %".399", align 1
  %".401" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".400", i32 0
  %".402" = shufflevector <4 x float> %".401", <4 x float> %".401", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".403" = fmul contract <4 x float> %".402", %".377"
  %".404" = fadd contract <4 x float> %".363", %".403"
  %".405" = fmul contract <4 x float> %".402", %".380"
  %".406" = fadd contract <4 x float> %".364", %".405"
  %".407" = fmul contract <4 x float> %".402", %".383"
  %".408" = fadd contract <4 x float> %".365", %".407"
  %".409" = fmul contract <4 x float> %".402", %".386"
  %".410" = fadd contract <4 x float> %".366", %".409"
  store <4 x float> %".392", <4 x float>* %"sum.4"
  store <4 x float> %".394", <4 x float>* %"sum.5"
  store <4 x float> %".396", <4 x float>* %"sum.6"
  store <4 x float> %".398", <4 x float>* %"sum.7"
  store <4 x float> %".404", <4 x float>* %"sum.8"
  store <4 x float> %".406", <4 x float>* %"sum.9"
  store <4 x float> %".408", <4 x float>* %"sum.10"
  store <4 x float> %".410", <4 x float>* %"sum.11"
  %".419" = load ptr, ptr %"weight.1"
  %".420" = getelementptr i8, ptr %".419", i64 64
  store ptr %".420", ptr %"weight.1"
  %".422" = load ptr, ptr %"ahead"
  %".423" = mul i64 %".20", 1
  %".424" = getelementptr i8, ptr %".422", i64 %".423"
  store ptr %".424", ptr %"ahead"
  %".426" = load ptr, ptr %"fetch.1"
  %".427" = mul i64 %"fetch_step", 1
  %".428" = getelementptr i8, ptr %".426", i64 %".427"
  store ptr %".428", ptr %"fetch.1"
  %".430" = load i64, i64* %"channel.3"
  %".431" = add i64 %".430", 4
  store i64 %".431", i64* %"channel.3"
  %".433" = load i64, i64* %"channel.3"
  %".434" = icmp slt i64 %".433", %".351"
  br i1 %".434", label %"channel.body.3", label %"channel.end.3"
channel.end.3:
  %".436" = load ptr, ptr %"cells.1"
  %".437" = getelementptr i8, ptr %".436", i64 99840
  store ptr %".437", ptr %"cells.1"
  br label %"group.end.1.endif"
while.body.endif.endif.if:
  %".469" = load i64, i64* %"done"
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
  %".483" = mul i64 %".469", 4160
  %".484" = getelementptr i8, ptr %"inputs", i64 %".483"
  store ptr %".484", ptr %"cells.2"
  %".486" = udiv i64 %"depth", 16
  store i64 0, i64* %"group.2"
  %".488" = load i64, i64* %"group.2"
  %".489" = icmp slt i64 %".488", %".486"
  br i1 %".489", label %"group.body.2", label %"group.end.2"
while.body.endif.endif.endif:
  %".776" = icmp eq i64 %".34", 4
  br i1 %".776", label %"while.body.endif.endif.endif.if", label %"while.body.endif.endif.endif.endif"
group.body.2:
  %".491" = load i64, i64* %"group.2"
  %".492" = load ptr, ptr %"cells.2"
  %".493" = getelementptr i8, ptr %".492", i64 64
  call void @"llvm.prefetch.p0"(ptr %".493", i32 0, i32 3, i32 1)
  %".495" = load ptr, ptr %"cells.2"
  %".496" = getelementptr i8, ptr %".495", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".496", i32 0, i32 3, i32 1)
  %".498" = load ptr, ptr %"cells.2"
  %".499" = getelementptr i8, ptr %".498", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".499", i32 0, i32 3, i32 1)
  %".501" = mul i64 16, 4
  store i64 0, i64* %"channel.4"
  %".503" = load i64, i64* %"channel.4"
  %".504" = icmp slt i64 %".503", %".501"
  br i1 %".504", label %"channel.body.4", label %"channel.end.4"
group.end.2:
  %".615" = urem i64 %"depth", 16
  %".616" = icmp sgt i64 %".615", 0
  br i1 %".616", label %"group.end.2.if", label %"group.end.2.endif"
channel.body.4:
  %".506" = load i64, i64* %"channel.4"
  %".507" = load ptr, ptr %"cells.2"
  %".508" = getelementptr i8, ptr %".507", i64 %".506"
  %".509" = load <4 x float>, <4 x float>* %"sum.12"
  %".510" = load <4 x float>, <4 x float>* %"sum.13"
  %".511" = load <4 x float>, <4 x float>* %"sum.14"
  %".512" = load <4 x float>, <4 x float>* %"sum.15"
  %".513" = load <4 x float>, <4 x float>* %"sum.16"
  %".514" = load <4 x float>, <4 x float>* %"sum.17"
  %".515" = load <4 x float>, <4 x float>* %"sum.18"
  %".516" = load <4 x float>, <4 x float>* %"sum.19"
  %".517" = load <4 x float>, <4 x float>* %"sum.20"
  %".518" = load <4 x float>, <4 x float>* %"sum.21"
  %".519" = load <4 x float>, <4 x float>* %"sum.22"
  %".520" = load <4 x float>, <4 x float>* %"sum.23"
  %".521" = load ptr, ptr %"ahead"
  %".522" = mul i64 %".20", 0
  %".523" = getelementptr i8, ptr %".521", i64 %".522"
  call void @"llvm.prefetch.p0"(ptr %".523", i32 0, i32 3, i32 1)
  %".525" = load ptr, ptr %"fetch.1"
  %".526" = mul i64 %"fetch_step", 0
  %".527" = getelementptr i8, ptr %".525", i64 %".526"
  call void @"llvm.prefetch.p0"(ptr %".527", i32 0, i32 2, i32 1)
  %".529" = load ptr, ptr %"weight.2"
  %".530" = getelementptr i8, ptr %".529", i64 0
  %".531" = load <4 x float>, ptr %".530", align 1
  %".532" = load ptr, ptr %"weight.2"
  %".533" = getelementptr i8, ptr %".532", i64 16
  %".534" = load <4 x float>, ptr %".533", align 1
  %".535" = load ptr, ptr %"weight.2"
  %".536" = getelementptr i8, ptr %".535", i64 32
  %".537" = load <4 x float>, ptr %".536", align 1
  %".538" = load ptr, ptr %"weight.2"
  %".539" = getelementptr i8, ptr %".538", i64 48
  %".540" = load <4 x float>, ptr %".539", align 1
  %".541" = getelementptr i8, ptr %".508", i64 0
  %".542" = load float, ptr %".541", align 1
  %".543" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".542", i32 0
  %".544" = shufflevector <4 x float> %".543", <4 x float> %".543", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".545" = fmul contract <4 x float> %".544", %".531"
  %".546" = fadd contract <4 x float> %".509", %".545"
  %".547" = fmul contract <4 x float> %".544", %".534"
  %".548" = fadd contract <4 x float> %".510", %".547"
  %".549" = fmul contract <4 x float> %".544", %".537"
  %".550" = fadd contract <4 x float> %".511", %".549"
  %".551" = fmul contract <4 x float> %".544", %".540"
  %".552" = fadd contract <4 x float> %".512", %".551"
  %".553" = getelementptr i8, ptr %".508", i64 4160
  %".554" = load float, ptr %".553", align 1
  %".555" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".554", i32 0
  %".556" = shufflevector <4 x float> %".555", <4 x float> %".555", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".557" = fmul contract <4 x float> %".556", %".531"
  %".558" = fadd contract <4 x float> %".513", %".557"
  %".559" = fmul contract <4 x float> %".556", %".534"
  %".560" = fadd contract <4 x float> %".514", %".559"
  %".561" = fmul contract <4 x float> %".556", %".537"
  %".562" = fadd contract <4 x float> %".515", %".561"
  %".563" = fmul contract <4 x float> %".556", %".540"
  %".564" = fadd contract <4 x float> %".516", %".563"
  %".565" = getelementptr i8, ptr %".508", i64 8320
  %".566" = load float, ptr %".565", align 1
  %".567" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".566", i32 0
  %".568" = shufflevector <4 x float> %".567", <4 x float> %".567", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".569" = fmul contract <4 x float> %".568", %".531"
  %".570" = fadd contract <4 x float> %".517", %".569"
  %".571" = fmul contract <4 x float> %".568", %".534"
  %".572" = fadd contract <4 x float> %".518", %".571"
  %".573" = fmul contract <4 x float> %".568", %".537"
  %".574" = fadd contract <4 x float> %".519", %".573"
  %".575" = fmul contract <4 x float> %".568", %".540"
  %".576" = fadd contract <4 x float> %".520", %".575"
  store <4 x float> %".546", <4 x float>* %"sum.12"
  store <4 x float> %".548", <4 x float>* %"sum.13"
  store <4 x float> %".550", <4 x float>* %"sum.14"
  store <4 x float> %".552", <4 x float>* %"sum.15"
  store <4 x float> %".558", <4 x float>* %"sum.16"
  store <4 x float> %".560", <4 x float>* %"sum.17"
  store <4 x float> %".562", <4 x float>* %"sum.18"
  store <4 x float> %".564", <4 x float>* %"sum.19"
  store <4 x float> %".570", <4 x float>* %"sum.20"
  store <4 x float> %".572", <4 x float>* %"sum.21"
  store <4 x float> %".574", <4 x float>* %"sum.22"
  store <4 x float> %".576", <4 x float>* %"sum.23"
  %".589" = load ptr, ptr %"weight.2"
  %".590" = getelementptr i8, ptr %".589", i64 64
  store ptr %".590", ptr %"weight.2"
  %".592" = load ptr, ptr %"ahead"
  %".593" = mul i64 %".20", 1
  %".594" = getelementptr i8, ptr %".592", i64 %".593"
  store ptr %".594", ptr %"ahead"
  %".596" = load ptr, ptr %"fetch.1"
  %".597" = mul i64 %"fetch_step", 1
  %".598" = getelementptr i8, ptr %".596", i64 %".597"
  store ptr %".598", ptr %"fetch.1"
  %".600" = load i64, i64* %"channel.4"
  %".601" = add i64 %".600", 4
  store i64 %".601", i64* %"channel.4"
  %".603" = load i64, i64* %"channel.4"
  %".604" = icmp slt i64 %".603", %".501"
  br i1 %".604", label %"channel.body.4", label %"channel.end.4"
channel.end.4:
  %".606" = load ptr, ptr %"cells.2"
  %".607" = getelementptr i8, ptr %".606", i64 99840
  store ptr %".607", ptr %"cells.2"
  %".609" = load i64, i64* %"group.2"
  %".610" = add i64 %".609", 1
  store i64 %".610", i64* %"group.2"
  %".612" = load i64, i64* %"group.2"
  %".613" = icmp slt i64 %".612", %".486"
  br i1 %".613", label %"group.body.2", label %"group.end.2"
group.end.2.if:
  %".618" = urem i64 %"depth", 16
  %".619" = load ptr, ptr %"cells.2"
  %".620" = getelementptr i8, ptr %".619", i64 64
  call void @"llvm.prefetch.p0"(ptr %".620", i32 0, i32 3, i32 1)
  %".622" = load ptr, ptr %"cells.2"
  %".623" = getelementptr i8, ptr %".622", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".623", i32 0, i32 3, i32 1)
  %".625" = load ptr, ptr %"cells.2"
  %".626" = getelementptr i8, ptr %".625", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".626", i32 0, i32 3, i32 1)
  %".628" = mul i64 %".618", 4
  store i64 0, i64* %"channel.5"
  %".630" = load i64, i64* %"channel.5"
  %".631" = icmp slt i64 %".630", %".628"
  br i1 %".631", label %"channel.body.5", label %"channel.end.5"
group.end.2.endif:
  %".737" = mul i64 %".469", 4160
  %".738" = getelementptr i8, ptr %"outputs", i64 %".737"
  %".739" = getelementptr i8, ptr %".738", i64 0
  %".740" = load <4 x float>, <4 x float>* %"sum.12"
  store <4 x float> %".740", ptr %".739", align 1
  %".742" = getelementptr i8, ptr %".738", i64 16
  %".743" = load <4 x float>, <4 x float>* %"sum.13"
  store <4 x float> %".743", ptr %".742", align 1
  %".745" = getelementptr i8, ptr %".738", i64 32
  %".746" = load <4 x float>, <4 x float>* %"sum.14"
  store <4 x float> %".746", ptr %".745", align 1
  %".748" = getelementptr i8, ptr %".738", i64 48
  %".749" = load <4 x float>, <4 x float>* %"sum.15"
  store <4 x float> %".749", ptr %".748", align 1
  %".751" = getelementptr i8, ptr %".738", i64 4160
  %".752" = load <4 x float>, <4 x float>* %"sum.16"
  store <4 x float> %".752", ptr %".751", align 1
  %".754" = getelementptr i8, ptr %".738", i64 4176
  %".755" = load <4 x float>, <4 x float>* %"sum.17"
  store <4 x float> %".755", ptr %".754", align 1
  %".757" = getelementptr i8, ptr %".738", i64 4192
  %".758" = load <4 x float>, <4 x float>* %"sum.18"
  store <4 x float> %".758", ptr %".757", align 1
  %".760" = getelementptr i8, ptr %".738", i64 4208
  %".761" = load <4 x float>, <4 x float>* %"sum.19"
  store <4 x float> %".761", ptr %".760", align 1
  %".763" = getelementptr i8, ptr %".738", i64 8320
  %".764" = load <4 x float>, <4 x float>* %"sum.20"
  store <4 x float> %".764", ptr %".763", align 1
  %".766" = getelementptr i8, ptr %".738", i64 8336
  %".767" = load <4 x float>, <4 x float>* %"sum.21"
  store <4 x float> %".767", ptr %".766", align 1
  %".769" = getelementptr i8, ptr %".738", i64 8352
  %".770" = load <4 x float>, <4 x float>* %"sum.22"
  store <4 x float> %".770", ptr %".769", align 1
  %".772" = getelementptr i8, ptr %".738", i64 8368
  %".773" = load <4 x float>, <4 x float>* %"sum.23"
  store <4 x float> %".773", ptr %".772", align 1
  br label %"while.body.endif.endif.endif"
channel.body.5:
  %".633" = load i64, i64* %"channel.5"
  %".634" = load ptr, ptr %"cells.2"
  %".635" = getelementptr i8, ptr %".634", i64 %".633"
  %".636" = load <4 x float>, <4 x float>* %"sum.12"
  %".637" = load <4 x float>, <4 x float>* %"sum.13"
  %".638" = load <4 x float>, <4 x float>* %"sum.14"
  %".639" = load <4 x float>, <4 x float>* %"sum.15"
  %".640" = load <4 x float>, <4 x float>* %"sum.16"
  %".641" = load <4 x float>, <4 x float>* %"sum.17"
  %".642" = load <4 x float>, <4 x float>* %"sum.18"
  %".643" = load <4 x float>, <4 x float>* %"sum.19"
  %".644" = load <4 x float>, <4 x float>* %"sum.20"
  %".645" = load <4 x float>, <4 x float>* %"sum.21"
  %".646" = load <4 x float>, <4 x float>* %"sum.22"
  %".647" = load <4 x float>, <4 x float>* %"sum.23"
  %".648" = load ptr, ptr %"ahead"
  %".649" = mul i64 %".20", 0
  %".650" = getelementptr i8, ptr %".648", i64 %".649"
  call void @"llvm.prefetch.p0"(ptr %".650", i32 0, i32 3, i32 1)
  %".652" = load ptr, ptr %"fetch.1"
  %".653" = mul i64 %"fetch_step", 0
  %".654" = getelementptr i8, ptr %".652", i64 %".653"
  call void @"llvm.prefetch.p0"(ptr %".654", i32 0, i32 2, i32 1)
  %".656" = load ptr, ptr %"weight.2"
  %".657" = getelementptr i8, ptr %".656", i64 0
  %".658" = load <4 x float>, ptr %".657", align 1
  %".659" = load ptr, ptr %"weight.2"
  %".660" = getelementptr i8, ptr %".659", i64 16
  %".661" = load <4 x float>, ptr %".660", align 1
  %".662" = load ptr, ptr %"weight.2"
  %".663" = getelementptr i8, ptr %".662", i64 32
  %".664" = load <4 x float>, ptr %".663", align 1
  %".665" = load ptr, ptr %"weight.2"
  %".666" = getelementptr i8, ptr %".665", i64 48
  %".667" = load <4 x float>, ptr %".666", align 1
  %".668" = getelementptr i8, ptr %".635", i64 0
  %".669" = load float, ptr %".668", align 1
  %".670" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".669", i32 0
  %".671" = shufflevector <4 x float> %".670", <4 x float> %".670", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".672" = fmul contract <4 x float> %".671", %".658"
  %".673" = fadd contract <4 x float> %".636", %".672"
  %".674" = fmul contract <4 x float> %".671", %".661"
  %".675" = fadd contract <4 x float> %".637", %".674"
  %".676" = fmul contract <4 x float> %".671", %".664"
  %".677" = fadd contract <4 x float> %".638", %".676"
  %".678" = fmul contract <4 x float> %".671", %".667"
  %".679" = fadd contract <4 x float> %".639", %".678"
  %".680" = getelementptr i8, ptr %".635", i64 4160
  %".681" = load float, ptr %".680", align 1
  %".682" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".681", i32 0
  %".683" = shufflevector <4 x float> %".682", <4 x float> %".682", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".684" = fmul contract <4 x float> %".683", %".658"
  %".685" = fadd contract <4 x float> %".640", %".684"
  %".686" = fmul contract <4 x float> %".683", %".661"
  %".687" = fadd contract <4 x float> %".641", %".686"
  %".688" = fmul contract <4 x float> %".683", %".664"
  %".689" = fadd contract <4 x float> %".642", %".688"
  %".690" = fmul contract <4 x float> %".683", %".667"
  %".691" = fadd contract <4 x float> %".643", %".690"
  %".692" = getelementptr i8, ptr %".635", i64 8320
  %".693" = load float, ptr %".692", align 1
  %".694" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".693", i32 0
  %".695" = shufflevector <4 x float> %".694", <4 x float> %".694", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".696" = fmul contract <4 x float> %".695", %".658"
  %".697" = fadd contract <4 x float> %".644", %".696"
  %".698" = fmul contract <4 x float> %".695", %".661"
  %".699" = fadd contract <4 x float> %".645", %".698"
  %".700" = fmul contract <4 x float> %".695", %".664"
  %".701" = fadd contract <4 x float> %".646", %".700"
  %".702" = fmul contract <4 x float> %".695", %".667"
  %".703" = fadd contract <4 x float> %".647", %".702"
  store <4 x float> %".673", <4 x float>* %"sum.12"
  store <4 x float> %".675", <4 x float>* %"sum.13"
  store <4 x float> %".677", <4 x float>* %"sum.14"
  store <4 x float> %".679", <4 x float>* %"sum.15"
  store <4 x float> %".685", <4 x float>* %"sum.16"
  store <4 x float> %".687", <4 x float>* %"sum.17"
  store <4 x float> %".689", <4 x float>* %"sum.18"
  store <4 x float> %".691", <4 x float>* %"sum.19"
  store <4 x float> %".697", <4 x float>* %"sum.20"
  store <4 x float> %".699", <4 x float>* %"sum.21"
  store <4 x float> %".701", <4 x float>* %"sum.22"
  store <4 x float> %".703", <4 x float>* %"sum.23"
  %".716" = load ptr, ptr %"weight.2"
  %".717" = getelementptr i8, ptr %".716", i64 64
  store ptr %".717", ptr %"weight.2"
  %".719" = load ptr, ptr %"ahead"
  %".720" = mul i64 %".20", 1
  %".721" = getelementptr i8, ptr %".719", i64 %".720"
  store ptr %".721", ptr %"ahead"
  %".723" = load ptr, ptr %"fetch.1"
  %".724" = mul i64 %"fetch_step", 1
  %".725" = getelementptr i8, ptr %".723", i64 %".724"
  store ptr %".725", ptr %"fetch.1"
  %".727" = load i64, i64* %"channel.5"
  %".728" = add i64 %".727", 4
  store i64 %".728", i64* %"channel.5"
  %".730" = load i64, i64* %"channel.5"
  %".731" = icmp slt i64 %".730", %".628"
  br i1 %".731", label %"channel.body.5", label %"channel.end.5"
channel.end.5:
  %".733" = load ptr, ptr %"cells.2"
  %".734" = getelementptr i8, ptr %".733", i64 99840
  store ptr %".734", ptr %"cells.2"
  br label %"group.end.2.endif"
while.body.endif.endif.endif.if:
  %".778" = load i64, i64* %"done"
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
  %".796" = mul i64 %".778", 4160
  %".797" = getelementptr i8, ptr %"inputs", i64 %".796"
  store ptr %".797", ptr %"cells.3"
  %".799" = udiv i64 %"depth", 16
  store i64 0, i64* %"group.3"
  %".801" = load i64, i64* %"group.3"
  %".802" = icmp slt i64 %".801", %".799"
  br i1 %".802", label %"group.body.3", label %"group.end.3"
while.body.endif.endif.endif.endif:
  %".1147" = icmp eq i64 %".34", 5
  br i1 %".1147", label %"while.body.endif.endif.endif.endif.if", label %"while.body.endif.endif.endif.endif.endif"
group.body.3:
  %".804" = load i64, i64* %"group.3"
  %".805" = load ptr, ptr %"cells.3"
  %".806" = getelementptr i8, ptr %".805", i64 64
  call void @"llvm.prefetch.p0"(ptr %".806", i32 0, i32 3, i32 1)
  %".808" = load ptr, ptr %"cells.3"
  %".809" = getelementptr i8, ptr %".808", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".809", i32 0, i32 3, i32 1)
  %".811" = load ptr, ptr %"cells.3"
  %".812" = getelementptr i8, ptr %".811", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".812", i32 0, i32 3, i32 1)
  %".814" = load ptr, ptr %"cells.3"
  %".815" = getelementptr i8, ptr %".814", i64 12544
  call void @"llvm.prefetch.p0"(ptr %".815", i32 0, i32 3, i32 1)
  %".817" = mul i64 16, 4
  store i64 0, i64* %"channel.6"
  %".819" = load i64, i64* %"channel.6"
  %".820" = icmp slt i64 %".819", %".817"
  br i1 %".820", label %"channel.body.6", label %"channel.end.6"
group.end.3:
  %".951" = urem i64 %"depth", 16
  %".952" = icmp sgt i64 %".951", 0
  br i1 %".952", label %"group.end.3.if", label %"group.end.3.endif"
channel.body.6:
  %".822" = load i64, i64* %"channel.6"
  %".823" = load ptr, ptr %"cells.3"
  %".824" = getelementptr i8, ptr %".823", i64 %".822"
  %".825" = load <4 x float>, <4 x float>* %"sum.24"
  %".826" = load <4 x float>, <4 x float>* %"sum.25"
  %".827" = load <4 x float>, <4 x float>* %"sum.26"
  %".828" = load <4 x float>, <4 x float>* %"sum.27"
  %".829" = load <4 x float>, <4 x float>* %"sum.28"
  %".830" = load <4 x float>, <4 x float>* %"sum.29"
  %".831" = load <4 x float>, <4 x float>* %"sum.30"
  %".832" = load <4 x float>, <4 x float>* %"sum.31"
  %".833" = load <4 x float>, <4 x float>* %"sum.32"
  %".834" = load <4 x float>, <4 x float>* %"sum.33"
  %".835" = load <4 x float>, <4 x float>* %"sum.34"
  %".836" = load <4 x float>, <4 x float>* %"sum.35"
  %".837" = load <4 x float>, <4 x float>* %"sum.36"
  %".838" = load <4 x float>, <4 x float>* %"sum.37"
  %".839" = load <4 x float>, <4 x float>* %"sum.38"
  %".840" = load <4 x float>, <4 x float>* %"sum.39"
  %".841" = load ptr, ptr %"ahead"
  %".842" = mul i64 %".20", 0
  %".843" = getelementptr i8, ptr %".841", i64 %".842"
  call void @"llvm.prefetch.p0"(ptr %".843", i32 0, i32 3, i32 1)
  %".845" = load ptr, ptr %"fetch.1"
  %".846" = mul i64 %"fetch_step", 0
  %".847" = getelementptr i8, ptr %".845", i64 %".846"
  call void @"llvm.prefetch.p0"(ptr %".847", i32 0, i32 2, i32 1)
  %".849" = load ptr, ptr %"weight.3"
  %".850" = getelementptr i8, ptr %".849", i64 0
  %".851" = load <4 x float>, ptr %".850", align 1
  %".852" = load ptr, ptr %"weight.3"
  %".853" = getelementptr i8, ptr %".852", i64 16
  %".854" = load <4 x float>, ptr %".853", align 1
  %".855" = load ptr, ptr %"weight.3"
  %".856" = getelementptr i8, ptr %".855", i64 32
  %".857" = load <4 x float>, ptr %".856", align 1
  %".858" = load ptr, ptr %"weight.3"
  %".859" = getelementptr i8, ptr %".858", i64 48
  %".860" = load <4 x float>, ptr %".859", align 1
  %".861" = getelementptr i8, ptr %".824", i64 0
  %".862" = load float, ptr %".861", align 1
  %".863" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".862", i32 0
  %".864" = shufflevector <4 x float> %".863", <4 x float> %".863", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".865" = fmul contract <4 x float> %".864", %".851"
  %".866" = fadd contract <4 x float> %".825", %".865"
  %".867" = fmul contract <4 x float> %".864", %".854"
  %".868" = fadd contract <4 x float> %".826", %".867"
  %".869" = fmul contract <4 x float> %".864", %".857"
  %".870" = fadd contract <4 x float> %".827", %".869"
  %".871" = fmul contract <4 x float> %".864", %".860"
  %".872" = fadd contract <4 x float> %".828", %".871"
  %".873" = getelementptr i8, ptr %".824", i64 4160
  %".874" = load float, ptr %".873", align 1
  %".875" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".874", i32 0
  %".876" = shufflevector <4 x float> %".875", <4 x float> %".875", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".877" = fmul contract <4 x float> %".876", %".851"
  %".878" = fadd contract <4 x float> %".829", %".877"
  %".879" = fmul contract <4 x float> %".876", %".854"
  %".880" = fadd contract <4 x float> %".830", %".879"
  %".881" = fmul contract <4 x float> %".876", %".857"
  %".882" = fadd contract <4 x float> %".831", %".881"
  %".883" = fmul contract <4 x float> %".876", %".860"
  %".884" = fadd contract <4 x float> %".832", %".883"
  %".885" = getelementptr i8, ptr %".824", i64 8320
  %".886" = load float, ptr %".885", align 1
  %".887" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".886", i32 0
  %".888" = shufflevector <4 x float> %".887", <4 x float> %".887", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".889" = fmul contract <4 x float> %".888", %".851"
  %".890" = fadd contract <4 x float> %".833", %".889"
  %".891" = fmul contract <4 x float> %".888", %".854"
  %".892" = fadd contract <4 x float> %".834", %".891"
  %".893" = fmul contract <4 x float> %".888", %".857"
  %".894" = fadd contract <4 x float> %".835", %".893"
  %".895" = fmul contract <4 x float> %".888", %".860"
  %".896" = fadd contract <4 x float> %".836", %".895"
  %".897" = getelementptr i8, ptr %".824", i64 12480
  %".898" = load float, ptr %".897", align 1
  %".899" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".898", i32 0
  %".900" = shufflevector <4 x float> %".899", <4 x float> %".899", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".901" = fmul contract <4 x float> %".900", %".851"
  %".902" = fadd contract <4 x float> %".837", %".901"
  %".903" = fmul contract <4 x float> %".900", %".854"
  %".904" = fadd contract <4 x float> %".838", %".903"
  %".905" = fmul contract <4 x float> %".900", %".857"
  %".906" = fadd contract <4 x float> %".839", %".905"
  %".907" = fmul contract <4 x float> %".900", %".860"
  %".908" = fadd contract <4 x float> %".840", %".907"
  store <4 x float> %".866", <4 x float>* %"sum.24"
  store <4 x float> %".868", <4 x float>* %"sum.25"
  store <4 x float> %".870", <4 x float>* %"sum.26"
  store <4 x float> %".872", <4 x float>* %"sum.27"
  store <4 x float> %".878", <4 x float>* %"sum.28"
  store <4 x float> %".880", <4 x float>* %"sum.29"
  store <4 x float> %".882", <4 x float>* %"sum.30"
  store <4 x float> %".884", <4 x float>* %"sum.31"
  store <4 x float> %".890", <4 x float>* %"sum.32"
  store <4 x float> %".892", <4 x float>* %"sum.33"
  store <4 x float> %".894", <4 x float>* %"sum.34"
  store <4 x float> %".896", <4 x float>* %"sum.35"
  store <4 x float> %".902", <4 x float>* %"sum.36"
  store <4 x float> %".904", <4 x float>* %"sum.37"
  store <4 x float> %".906", <4 x float>* %"sum.38"
  store <4 x float> %".908", <4 x float>* %"sum.39"
  %".925" = load ptr, ptr %"weight.3"
  %".926" = getelementptr i8, ptr %".925", i64 64
  store ptr %".926", ptr %"weight.3"
  %".928" = load ptr, ptr %"ahead"
  %".929" = mul i64 %".20", 1
  %".930" = getelementptr i8, ptr %".928", i64 %".929"
  store ptr %".930", ptr %"ahead"
  %".932" = load ptr, ptr %"fetch.1"
  %".933" = mul i64 %"fetch_step", 1
  %".934" = getelementptr i8, ptr %".932", i64 %".933"
  store ptr %".934", ptr %"fetch.1"
  %".936" = load i64, i64* %"channel.6"
  %".937" = add i64 %".936", 4
  store i64 %".937", i64* %"channel.6"
  %".939" = load i64, i64* %"channel.6"
  %".940" = icmp slt i64 %".939", %".817"
  br i1 %".940", label %"channel.body.6", label %"channel.end.6"
channel.end.6:
  %".942" = load ptr, ptr %"cells.3"
  %".943" = getelementptr i8, ptr %".942", i64 99840
  store ptr %".943", ptr %"cells.3"
  %".945" = load i64, i64* %"group.3"
  %".946" = add i64 %".945", 1
  store i64 %".946", i64* %"group.3"
  %".948" = load i64, i64* %"group.3"
  %".949" = icmp slt i64 %".948", %".799"
  br i1 %".949", label %"group.body.3", label %"group.end.3"
group.end.3.if:
  %".954" = urem i64 %"depth", 16
  %".955" = load ptr, ptr %"cells.3"
  %".956" = getelementptr i8, ptr %".955", i64 64
  call void @"llvm.prefetch.p0"(ptr %".956", i32 0, i32 3, i32 1)
  %".958" = load ptr, ptr %"cells.3"
  %".959" = getelementptr i8, ptr %".958", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".959", i32 0, i32 3, i32 1)
  %".961" = load ptr, ptr %"cells.3"
  %".962" = getelementptr i8, ptr %".961", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".962", i32 0, i32 3, i32 1)
  %".964" = load ptr, ptr %"cells.3"
  %".965" = getelementptr i8, ptr %".964", i64 12544
  call void @"llvm.prefetch.p0"(ptr %".965", i32 0, i32 3, i32 1)
  %".967" = mul i64 %".954", 4
  store i64 0, i64* %"channel.7"
  %".969" = load i64, i64* %"channel.7"
  %".970" = icmp slt i64 %".969", %".967"
  br i1 %".970", label %"channel.body.7", label %"channel.end.7"
group.end.3.endif:
  %".1096" = mul i64 %".778", 4160
  %".1097" = getelementptr i8, ptr %"outputs", i64 %".1096"
  %".1098" = getelementptr i8, ptr %".1097", i64 0
  %".1099" = load <4 x float>, <4 x float>* %"sum.24"
  store <4 x float> %".1099", ptr %".1098", align 1
  %".1101" = getelementptr i8, ptr %".1097", i64 16
  %".1102" = load <4 x float>, <4 x float>* %"sum.25"
  store <4 x float> %".1102", ptr %".1101", align 1
  %".1104" = getelementptr i8, ptr %".1097", i64 32
  %".1105" = load <4 x float>, <4 x float>* %"sum.26"
  store <4 x float> %".1105", ptr %".1104", align 1
  %".1107" = getelementptr i8, ptr %".1097", i64 48
  %".1108" = load <4 x float>, <4 x float>* %"sum.27"
  store <4 x float> %".1108", ptr %".1107", align 1
  %".1110" = getelementptr i8, ptr %".1097", i64 4160
  %".1111" = load <4 x float>, <4 x float>* %"sum.28"
  store <4 x float> %".1111", ptr %".1110", align 1
  %".1113" = getelementptr i8, ptr %".1097", i64 4176
  %".1114" = load <4 x float>, <4 x float>* %"sum.29"
  store <4 x float> %".1114", ptr %".1113", align 1
  %".1116" = getelementptr i8, ptr %".1097", i64 4192
  %".1117" = load <4 x float>, <4 x float>* %"sum.30"
  store <4 x float> %".1117", ptr %".1116", align 1
  %".1119" = getelementptr i8, ptr %".1097", i64 4208
  %".1120" = load <4 x float>, <4 x float>* %"sum.31"
  store <4 x float> %".1120", ptr %".1119", align 1
  %".1122" = getelementptr i8, ptr %".1097", i64 8320
  %".1123" = load <4 x float>, <4 x float>* %"sum.32"
  store <4 x float> %".1123", ptr %".1122", align 1
  %".1125" = getelementptr i8, ptr %".1097", i64 8336
  %".1126" = load <4 x float>, <4 x float>* %"sum.33"
  store <4 x float> %".1126", ptr %".1125", align 1
  %".1128" = getelementptr i8, ptr %".1097", i64 8352
  %".1129" = load <4 x float>, <4 x float>* %"sum.34"
  store <4 x float> %".1129", ptr %".1128", align 1
  %".1131" = getelementptr i8, ptr %".1097", i64 8368
  %".1132" = load <4 x float>, <4 x float>* %"sum.35"
  store <4 x float> %".1132", ptr %".1131", align 1
  %".1134" = getelementptr i8, ptr %".1097", i64 12480
  %".1135" = load <4 x float>, <4 x float>* %"sum.36"
  store <4 x float> %".1135", ptr %".1134", align 1
  %".1137" = getelementptr i8, ptr %".1097", i64 12496
  %".1138" = load <4 x float>, <4 x float>* %"sum.37"
  store <4 x float> %".1138", ptr %".1137", align 1
  %".1140" = getelementptr i8, ptr %".1097", i64 12512
  %".1141" = load <4 x float>, <4 x float>* %"sum.38"
  store <4 x float> %".1141", ptr %".1140", align 1
  %".1143" = getelementptr i8, ptr %".1097", i64 12528
  %".1144" = load <4 x float>, <4 x float>* %"sum.39"
  store <4 x float> %".1144", ptr %".1143", align 1
  br label %"while.body.endif.endif.endif.endif"
channel.body.7:
  %".972" = load i64, i64* %"channel.7"
  %".973" = load ptr, ptr %"cells.3"
  %".974" = getelementptr i8, ptr %".973", i64 %".972"
  %".975" = load <4 x float>, <4 x float>* %"sum.24"
  %".976" = load <4 x float>, <4 x float>* %"sum.25"
  %".977" = load <4 x float>, <4 x float>* %"sum.26"
  %".978" = load <4 x float>, <4 x float>* %"sum.27"
  %".979" = load <4 x float>, <4 x float>* %"sum.28"
  %".980" = load <4 x float>, <4 x float>* %"sum.29"
  %".981" = load <4 x float>, <4 x float>* %"sum.30"
  %".982" = load <4 x float>, <4 x float>* %"sum.31"
  %".983" = load <4 x float>, <4 x float>* %"sum.32"
  %".984" = load <4 x float>, <4 x float>* %"sum.33"
  %".985" = load <4 x float>, <4 x float>* %"sum.34"
  %".986" = load <4 x float>, <4 x float>* %"sum.35"
  %".987" = load <4 x float>, <4 x float>* %"sum.36"
  %".988" = load <4 x float>, <4 x float>* %"sum.37"
  %".989" = load <4 x float>, <4 x float>* %"sum.38"
  %".990" = load <4 x float>, <4 x float>* %"sum.39"
  %".991" = load ptr, ptr %"ahead"
  %".992" = mul i64 %".20", 0
  %".993" = getelementptr i8, ptr %".991", i64 %".992"
  call void @"llvm.prefetch.p0"(ptr %".993", i32 0, i32 3, i32 1)
  %".995" = load ptr, ptr %"fetch.1"
  %".996" = mul i64 %"fetch_step", 0
  %".997" = getelementptr i8, ptr %".995", i64 %".996"
  call void @"llvm.prefetch.p0"(ptr %".997", i32 0, i32 2, i32 1)
  %".999" = load ptr, ptr %"weight.3"
  %".1000" = getelementptr i8, ptr %".999", i64 0
  %".1001" = load <4 x float>, ptr %".1000", align 1
  %".1002" = load ptr, ptr %"weight.3"
  %".1003" = getelementptr i8, ptr %".1002", i64 16
  %".1004" = load <4 x float>, ptr %".1003", align 1
  %".1005" = load ptr, ptr %"weight.3"
  %".1006" = getelementptr i8, ptr %".1005", i64 32
  %".1007" = load <4 x float>, ptr %".1006", align 1
  %".1008" = load ptr, ptr %"weight.3"
  %".1009" = getelementptr i8, ptr %".1008", i64 48
  %".1010" = load <4 x float>, ptr %".1009", align 1
  %".1011" = getelementptr i8, ptr %".974", i64 0
  %".1012" = load float, ptr %".1011", align 1
  %".1013" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1012", i32 0
  %".1014" = shufflevector <4 x float> %".1013", <4 x float> %".1013", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1015" = fmul contract <4 x float> %".1014", %".1001"
  %".1016" = fadd contract <4 x float> %".975", %".1015"
  %".1017" = fmul contract <4 x float> %".1014", %".1004"
  %".1018" = fadd contract <4 x float> %".976", %".1017"
  %".1019" = fmul contract <4 x float> %".1014", %".1007"
  %".1020" = fadd contract <4 x float> %".977", %".1019"
  %".1021" = fmul contract <4 x float> %".1014", %".1010"
  %".1022" = fadd contract <4 x float> %".978", %".1021"
  %".1023" = getelementptr i8, ptr %".974", i64 4160
  %".1024" = load float, ptr %".1023", align 1
  %".1025" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1024", i32 0
  %".1026" = shufflevector <4 x float> %".1025", <4 x float> %".1025", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1027" = fmul contract <4 x float> %".1026", %".1001"
  %".1028" = fadd contract <4 x float> %".979", %".1027"
  %".1029" = fmul contract <4 x float> %".1026", %".1004"
  %".1030" = fadd contract <4 x float> %".980", %".1029"
  %".1031" = fmul contract <4 x float> %".1026", %".1007"
  %".1032" = fadd contract <4 x float> %".981", %".1031"
  %".1033" = fmul contract <4 x float> %".1026", %".1010"
  %".1034" = fadd contract <4 x float> %".982", %".1033"
  %".1035" = getelementptr i8, ptr %".974", i64 8320
  %".1036" = load float, ptr %".1035", align 1
  %".1037" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1036", i32 0
  %".1038" = shufflevector <4 x float> %".1037", <4 x float> %".1037", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1039" = fmul contract <4 x float> %".1038", %".1001"
  %".1040" = fadd contract <4 x float> %".983", %".1039"
  %".1041" = fmul contract <4 x float> %".1038", %".1004"
  %".1042" = fadd contract <4 x float> %".984", %".1041"
  %".1043" = fmul contract <4 x float> %".1038", %".1007"
  %".1044" = fadd contract <4 x float> %".985", %".1043"
  %".1045" = fmul contract <4 x float> %".1038", %".1010"
  %".1046" = fadd contract <4 x float> %".986", %".1045"
  %".1047" = getelementptr i8, ptr %".974", i64 12480
  %".1048" = load float, ptr %".1047", align 1
  %".1049" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1048", i32 0
  %".1050" = shufflevector <4 x float> %".1049", <4 x float> %".1049", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1051" = fmul contract <4 x float> %".1050", %".1001"
  %".1052" = fadd contract <4 x float> %".987", %".1051"
  %".1053" = fmul contract <4 x float> %".1050", %".1004"
  %".1054" = fadd contract <4 x float> %".988", %".1053"
  %".1055" = fmul contract <4 x float> %".1050", %".1007"
  %".1056" = fadd contract <4 x float> %".989", %".1055"
  %".1057" = fmul contract <4 x float> %".1050", %".1010"
  %".1058" = fadd contract <4 x float> %".990", %".1057"
  store <4 x float> %".1016", <4 x float>* %"sum.24"
  store <4 x float> %".1018", <4 x float>* %"sum.25"
  store <4 x float> %".1020", <4 x float>* %"sum.26"
  store <4 x float> %".1022", <4 x float>* %"sum.27"
  store <4 x float> %".1028", <4 x float>* %"sum.28"
  store <4 x float> %".1030", <4 x float>* %"sum.29"
  store <4 x float> %".1032", <4 x float>* %"sum.30"
  store <4 x float> %".1034", <4 x float>* %"sum.31"
  store <4 x float> %".1040", <4 x float>* %"sum.32"
  store <4 x float> %".1042", <4 x float>* %"sum.33"
  store <4 x float> %".1044", <4 x float>* %"sum.34"
  store <4 x float> %".1046", <4 x float>* %"sum.35"
  store <4 x float> %".1052", <4 x float>* %"sum.36"
  store <4 x float> %".1054", <4 x float>* %"sum.37"
  store <4 x float> %".1056", <4 x float>* %"sum.38"
  store <4 x float> %".1058", <4 x float>* %"sum.39"
  %".1075" = load ptr, ptr %"weight.3"
  %".1076" = getelementptr i8, ptr %".1075", i64 64
  store ptr %".1076", ptr %"weight.3"
  %".1078" = load ptr, ptr %"ahead"
  %".1079" = mul i64 %".20", 1
  %".1080" = getelementptr i8, ptr %".1078", i64 %".1079"
  store ptr %".1080", ptr %"ahead"
  %".1082" = load ptr, ptr %"fetch.1"
  %".1083" = mul i64 %"fetch_step", 1
  %".1084" = getelementptr i8, ptr %".1082", i64 %".1083"
  store ptr %".1084", ptr %"fetch.1"
  %".1086" = load i64, i64* %"channel.7"
  %".1087" = add i64 %".1086", 4
  store i64 %".1087", i64* %"channel.7"
  %".1089" = load i64, i64* %"channel.7"
  %".1090" = icmp slt i64 %".1089", %".967"
  br i1 %".1090", label %"channel.body.7", label %"channel.end.7"
channel.end.7:
  %".1092" = load ptr, ptr %"cells.3"
  %".1093" = getelementptr i8, ptr %".1092", i64 99840
  store ptr %".1093", ptr %"cells.3"
  br label %"group.end.3.endif"
while.body.endif.endif.endif.endif.if:
  %".1149" = load i64, i64* %"done"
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
  %".1171" = mul i64 %".1149", 4160
  %".1172" = getelementptr i8, ptr %"inputs", i64 %".1171"
  store ptr %".1172", ptr %"cells.4"
  %".1174" = udiv i64 %"depth", 16
  store i64 0, i64* %"group.4"
  %".1176" = load i64, i64* %"group.4"
  %".1177" = icmp slt i64 %".1176", %".1174"
  br i1 %".1177", label %"group.body.4", label %"group.end.4"
while.body.endif.endif.endif.endif.endif:
  %".1656" = icmp eq i64 %".34", 6
  br i1 %".1656", label %"while.body.endif.endif.endif.endif.endif.if", label %"while.body.endif.endif.endif.endif.endif.endif"
group.body.4:
  %".1179" = load i64, i64* %"group.4"
  %".1180" = load ptr, ptr %"cells.4"
  %".1181" = getelementptr i8, ptr %".1180", i64 64
  call void @"llvm.prefetch.p0"(ptr %".1181", i32 0, i32 3, i32 1)
  %".1183" = load ptr, ptr %"cells.4"
  %".1184" = getelementptr i8, ptr %".1183", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".1184", i32 0, i32 3, i32 1)
  %".1186" = load ptr, ptr %"cells.4"
  %".1187" = getelementptr i8, ptr %".1186", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".1187", i32 0, i32 3, i32 1)
  %".1189" = load ptr, ptr %"cells.4"
  %".1190" = getelementptr i8, ptr %".1189", i64 12544
  call void @"llvm.prefetch.p0"(ptr %".1190", i32 0, i32 3, i32 1)
  %".1192" = load ptr, ptr %"cells.4"
  %".1193" = getelementptr i8, ptr %".1192", i64 16704
  call void @"llvm.prefetch.p0"(ptr %".1193", i32 0, i32 3, i32 1)
  %".1195" = mul i64 16, 4
  store i64 0, i64* %"channel.8"
  %".1197" = load i64, i64* %"channel.8"
  %".1198" = icmp slt i64 %".1197", %".1195"
  br i1 %".1198", label %"channel.body.8", label %"channel.end.8"
group.end.4:
  %".1425" = urem i64 %"depth", 16
  %".1426" = icmp sgt i64 %".1425", 0
  br i1 %".1426", label %"group.end.4.if", label %"group.end.4.endif"
channel.body.8:
  %".1200" = load i64, i64* %"channel.8"
  %".1201" = load ptr, ptr %"cells.4"
  %".1202" = getelementptr i8, ptr %".1201", i64 %".1200"
  %".1203" = load <4 x float>, <4 x float>* %"sum.40"
  %".1204" = load <4 x float>, <4 x float>* %"sum.41"
  %".1205" = load <4 x float>, <4 x float>* %"sum.42"
  %".1206" = load <4 x float>, <4 x float>* %"sum.43"
  %".1207" = load <4 x float>, <4 x float>* %"sum.44"
  %".1208" = load <4 x float>, <4 x float>* %"sum.45"
  %".1209" = load <4 x float>, <4 x float>* %"sum.46"
  %".1210" = load <4 x float>, <4 x float>* %"sum.47"
  %".1211" = load <4 x float>, <4 x float>* %"sum.48"
  %".1212" = load <4 x float>, <4 x float>* %"sum.49"
  %".1213" = load <4 x float>, <4 x float>* %"sum.50"
  %".1214" = load <4 x float>, <4 x float>* %"sum.51"
  %".1215" = load <4 x float>, <4 x float>* %"sum.52"
  %".1216" = load <4 x float>, <4 x float>* %"sum.53"
  %".1217" = load <4 x float>, <4 x float>* %"sum.54"
  %".1218" = load <4 x float>, <4 x float>* %"sum.55"
  %".1219" = load <4 x float>, <4 x float>* %"sum.56"
  %".1220" = load <4 x float>, <4 x float>* %"sum.57"
  %".1221" = load <4 x float>, <4 x float>* %"sum.58"
  %".1222" = load <4 x float>, <4 x float>* %"sum.59"
  %".1223" = load ptr, ptr %"ahead"
  %".1224" = mul i64 %".20", 0
  %".1225" = getelementptr i8, ptr %".1223", i64 %".1224"
  call void @"llvm.prefetch.p0"(ptr %".1225", i32 0, i32 3, i32 1)
  %".1227" = load ptr, ptr %"fetch.1"
  %".1228" = mul i64 %"fetch_step", 0
  %".1229" = getelementptr i8, ptr %".1227", i64 %".1228"
  call void @"llvm.prefetch.p0"(ptr %".1229", i32 0, i32 2, i32 1)
  %".1231" = load ptr, ptr %"weight.4"
  %".1232" = getelementptr i8, ptr %".1231", i64 0
  %".1233" = load <4 x float>, ptr %".1232", align 1
  %".1234" = load ptr, ptr %"weight.4"
  %".1235" = getelementptr i8, ptr %".1234", i64 16
  %".1236" = load <4 x float>, ptr %".1235", align 1
  %".1237" = load ptr, ptr %"weight.4"
  %".1238" = getelementptr i8, ptr %".1237", i64 32
  %".1239" = load <4 x float>, ptr %".1238", align 1
  %".1240" = load ptr, ptr %"weight.4"
  %".1241" = getelementptr i8, ptr %".1240", i64 48
  %".1242" = load <4 x float>, ptr %".1241", align 1
  %".1243" = getelementptr i8, ptr %".1202", i64 0
  %".1244" = load float, ptr %".1243", align 1
  %".1245" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1244", i32 0
  %".1246" = shufflevector <4 x float> %".1245", <4 x float> %".1245", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1247" = fmul contract <4 x float> %".1246", %".1233"
  %".1248" = fadd contract <4 x float> %".1203", %".1247"
  %".1249" = fmul contract <4 x float> %".1246", %".1236"
  %".1250" = fadd contract <4 x float> %".1204", %".1249"
  %".1251" = fmul contract <4 x float> %".1246", %".1239"
  %".1252" = fadd contract <4 x float> %".1205", %".1251"
  %".1253" = fmul contract <4 x float> %".1246", %".1242"
  %".1254" = fadd contract <4 x float> %".1206", %".1253"
  %".1255" = getelementptr i8, ptr %".1202", i64 4160
  %".1256" = load float, ptr %".1255", align 1
  %".1257" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1256", i32 0
  %".1258" = shufflevector <4 x float> %".1257", <4 x float> %".1257", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1259" = fmul contract <4 x float> %".1258", %".1233"
  %".1260" = fadd contract <4 x float> %".1207", %".1259"
  %".1261" = fmul contract <4 x float> %".1258", %".1236"
  %".1262" = fadd contract <4 x float> %".1208", %".1261"
  %".1263" = fmul contract <4 x float> %".1258", %".1239"
  %".1264" = fadd contract <4 x float> %".1209", %".1263"
  %".1265" = fmul contract <4 x float> %".1258", %".1242"
  %".1266" = fadd contract <4 x float> %".1210", %".1265"
  %".1267" = getelementptr i8, ptr %".1202", i64 8320
  %".1268" = load float, ptr %".1267", align 1
  %".1269" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1268", i32 0
  %".1270" = shufflevector <4 x float> %".1269", <4 x float> %".1269", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1271" = fmul contract <4 x float> %".1270", %".1233"
  %".1272" = fadd contract <4 x float> %".1211", %".1271"
  %".1273" = fmul contract <4 x float> %".1270", %".1236"
  %".1274" = fadd contract <4 x float> %".1212", %".1273"
  %".1275" = fmul contract <4 x float> %".1270", %".1239"
  %".1276" = fadd contract <4 x float> %".1213", %".1275"
  %".1277" = fmul contract <4 x float> %".1270", %".1242"
  %".1278" = fadd contract <4 x float> %".1214", %".1277"
  %".1279" = getelementptr i8, ptr %".1202", i64 12480
  %".1280" = load float, ptr %".1279", align 1
  %".1281" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1280", i32 0
  %".1282" = shufflevector <4 x float> %".1281", <4 x float> %".1281", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1283" = fmul contract <4 x float> %".1282", %".1233"
  %".1284" = fadd contract <4 x float> %".1215", %".1283"
  %".1285" = fmul contract <4 x float> %".1282", %".1236"
  %".1286" = fadd contract <4 x float> %".1216", %".1285"
  %".1287" = fmul contract <4 x float> %".1282", %".1239"
  %".1288" = fadd contract <4 x float> %".1217", %".1287"
  %".1289" = fmul contract <4 x float> %".1282", %".1242"
  %".1290" = fadd contract <4 x float> %".1218", %".1289"
  %".1291" = getelementptr i8, ptr %".1202", i64 16640
  %".1292" = load float, ptr %".1291", align 1
  %".1293" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1292", i32 0
  %".1294" = shufflevector <4 x float> %".1293", <4 x float> %".1293", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1295" = fmul contract <4 x float> %".1294", %".1233"
  %".1296" = fadd contract <4 x float> %".1219", %".1295"
  %".1297" = fmul contract <4 x float> %".1294", %".1236"
  %".1298" = fadd contract <4 x float> %".1220", %".1297"
  %".1299" = fmul contract <4 x float> %".1294", %".1239"
  %".1300" = fadd contract <4 x float> %".1221", %".1299"
  %".1301" = fmul contract <4 x float> %".1294", %".1242"
  %".1302" = fadd contract <4 x float> %".1222", %".1301"
  %".1303" = load ptr, ptr %"ahead"
  %".1304" = mul i64 %".20", 1
  %".1305" = getelementptr i8, ptr %".1303", i64 %".1304"
  call void @"llvm.prefetch.p0"(ptr %".1305", i32 0, i32 3, i32 1)
  %".1307" = load ptr, ptr %"weight.4"
  %".1308" = getelementptr i8, ptr %".1307", i64 64
  %".1309" = load <4 x float>, ptr %".1308", align 1
  %".1310" = load ptr, ptr %"weight.4"
  %".1311" = getelementptr i8, ptr %".1310", i64 80
  %".1312" = load <4 x float>, ptr %".1311", align 1
  %".1313" = load ptr, ptr %"weight.4"
  %".1314" = getelementptr i8, ptr %".1313", i64 96
  %".1315" = load <4 x float>, ptr %".1314", align 1
  %".1316" = load ptr, ptr %"weight.4"
  %".1317" = getelementptr i8, ptr %".1316", i64 112
  %".1318" = load <4 x float>, ptr %".1317", align 1
  %".1319" = getelementptr i8, ptr %".1202", i64 4
  %".1320" = load float, ptr %".1319", align 1
  %".1321" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1320", i32 0
  %".1322" = shufflevector <4 x float> %".1321", <4 x float> %".1321", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1323" = fmul contract <4 x float> %".1322", %".1309"
  %".1324" = fadd contract <4 x float> %".1248", %".1323"
  %".1325" = fmul contract <4 x float> %".1322", %".1312"
  %".1326" = fadd contract <4 x float> %".1250", %".1325"
  %".1327" = fmul contract <4 x float> %".1322", %".1315"
  %".1328" = fadd contract <4 x float> %".1252", %".1327"
  %".1329" = fmul contract <4 x float> %".1322", %".1318"
  %".1330" = fadd contract <4 x float> %".1254", %".1329"
  %".1331" = getelementptr i8, ptr %".1202", i64 4164
  %".1332" = load float, ptr %".1331", align 1
  %".1333" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1332", i32 0
  %".1334" = shufflevector <4 x float> %".1333", <4 x float> %".1333", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1335" = fmul contract <4 x float> %".1334", %".1309"
  %".1336" = fadd contract <4 x float> %".1260", %".1335"
  %".1337" = fmul contract <4 x float> %".1334", %".1312"
  %".1338" = fadd contract <4 x float> %".1262", %".1337"
  %".1339" = fmul contract <4 x float> %".1334", %".1315"
  %".1340" = fadd contract <4 x float> %".1264", %".1339"
  %".1341" = fmul contract <4 x float> %".1334", %".1318"
  %".1342" = fadd contract <4 x float> %".1266", %".1341"
  %".1343" = getelementptr i8, ptr %".1202", i64 8324
  %".1344" = load float, ptr %".1343", align 1
  %".1345" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1344", i32 0
  %".1346" = shufflevector <4 x float> %".1345", <4 x float> %".1345", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1347" = fmul contract <4 x float> %".1346", %".1309"
  %".1348" = fadd contract <4 x float> %".1272", %".1347"
  %".1349" = fmul contract <4 x float> %".1346", %".1312"
  %".1350" = fadd contract <4 x float> %".1274", %".1349"
  %".1351" = fmul contract <4 x float> %".1346", %".1315"
  %".1352" = fadd contract <4 x float> %".1276", %".1351"
  %".1353" = fmul contract <4 x float> %".1346", %".1318"
  %".1354" = fadd contract <4 x float> %".1278", %".1353"
  %".1355" = getelementptr i8, ptr %".1202", i64 12484
  %".1356" = load float, ptr %".1355", align 1
  %".1357" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1356", i32 0
  %".1358" = shufflevector <4 x float> %".1357", <4 x float> %".1357", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1359" = fmul contract <4 x float> %".1358", %".1309"
  %".1360" = fadd contract <4 x float> %".1284", %".1359"
  %".1361" = fmul contract <4 x float> %".1358", %".1312"
  %".1362" = fadd contract <4 x float> %".1286", %".1361"
  %".1363" = fmul contract <4 x float> %".1358", %".1315"
  %".1364" = fadd contract <4 x float> %".1288", %".1363"
  %".1365" = fmul contract <4 x float> %".1358", %".1318"
  %".1366" = fadd contract <4 x float> %".1290", %".1365"
  %".1367" = getelementptr i8, ptr %".1202", i64 16644
  %".1368" = load float, ptr %".1367", align 1
  %".1369" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1368", i32 0
  %".1370" = shufflevector <4 x float> %".1369", <4 x float> %".1369", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1371" = fmul contract <4 x float> %".1370", %".1309"
  %".1372" = fadd contract <4 x float> %".1296", %".1371"
  %".1373" = fmul contract <4 x float> %".1370", %".1312"
  %".1374" = fadd contract <4 x float> %".1298", %".1373"
  %".1375" = fmul contract <4 x float> %".1370", %".1315"
  %".1376" = fadd contract <4 x float> %".1300", %".1375"
  %".1377" = fmul contract <4 x float> %".1370", %".1318"
  %".1378" = fadd contract <4 x float> %".1302", %".1377"
  store <4 x float> %".1324", <4 x float>* %"sum.40"
  store <4 x float> %".1326", <4 x float>* %"sum.41"
  store <4 x float> %".1328", <4 x float>* %"sum.42"
  store <4 x float> %".1330", <4 x float>* %"sum.43"
  store <4 x float> %".1336", <4 x float>* %"sum.44"
  store <4 x float> %".1338", <4 x float>* %"sum.45"
  store <4 x float> %".1340", <4 x float>* %"sum.46"
  store <4 x float> %".1342", <4 x float>* %"sum.47"
  store <4 x float> %".1348", <4 x float>* %"sum.48"
  store <4 x float> %".1350", <4 x float>* %"sum.49"
  store <4 x float> %".1352", <4 x float>* %"sum.50"
  store <4 x float> %".1354", <4 x float>* %"sum.51"
  store <4 x float> %".1360", <4 x float>* %"sum.52"
  store <4 x float> %".1362", <4 x float>* %"sum.53"
  store <4 x float> %".1364", <4 x float>* %"sum.54"
  store <4 x float> %".1366", <4 x float>* %"sum.55"
  store <4 x float> %".1372", <4 x float>* %"sum.56"
  store <4 x float> %".1374", <4 x float>* %"sum.57"
  store <4 x float> %".1376", <4 x float>* %"sum.58"
  store <4 x float> %".1378", <4 x float>* %"sum.59"
  %".1399" = load ptr, ptr %"weight.4"
  %".1400" = getelementptr i8, ptr %".1399", i64 128
  store ptr %".1400", ptr %"weight.4"
  %".1402" = load ptr, ptr %"ahead"
  %".1403" = mul i64 %".20", 2
  %".1404" = getelementptr i8, ptr %".1402", i64 %".1403"
  store ptr %".1404", ptr %"ahead"
  %".1406" = load ptr, ptr %"fetch.1"
  %".1407" = mul i64 %"fetch_step", 2
  %".1408" = getelementptr i8, ptr %".1406", i64 %".1407"
  store ptr %".1408", ptr %"fetch.1"
  %".1410" = load i64, i64* %"channel.8"
  %".1411" = add i64 %".1410", 8
  store i64 %".1411", i64* %"channel.8"
  %".1413" = load i64, i64* %"channel.8"
  %".1414" = icmp slt i64 %".1413", %".1195"
  br i1 %".1414", label %"channel.body.8", label %"channel.end.8"
channel.end.8:
  %".1416" = load ptr, ptr %"cells.4"
  %".1417" = getelementptr i8, ptr %".1416", i64 99840
  store ptr %".1417", ptr %"cells.4"
  %".1419" = load i64, i64* %"group.4"
  %".1420" = add i64 %".1419", 1
  store i64 %".1420", i64* %"group.4"
  %".1422" = load i64, i64* %"group.4"
  %".1423" = icmp slt i64 %".1422", %".1174"
  br i1 %".1423", label %"group.body.4", label %"group.end.4"
group.end.4.if:
  %".1428" = urem i64 %"depth", 16
  %".1429" = load ptr, ptr %"cells.4"
  %".1430" = getelementptr i8, ptr %".1429", i64 64
  call void @"llvm.prefetch.p0"(ptr %".1430", i32 0, i32 3, i32 1)
  %".1432" = load ptr, ptr %"cells.4"
  %".1433" = getelementptr i8, ptr %".1432", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".1433", i32 0, i32 3, i32 1)
  %".1435" = load ptr, ptr %"cells.4"
  %".1436" = getelementptr i8, ptr %".1435", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".1436", i32 0, i32 3, i32 1)
  %".1438" = load ptr, ptr %"cells.4"
  %".1439" = getelementptr i8, ptr %".1438", i64 12544
  call void @"llvm.prefetch.p0"(ptr %".1439", i32 0, i32 3, i32 1)
  %".1441" = load ptr, ptr %"cells.4"
  %".1442" = getelementptr i8, ptr %".1441", i64 16704
  call void @"llvm.prefetch.p0"(ptr %".1442", i32 0, i32 3, i32 1)
  %".1444" = mul i64 %".1428", 4
  store i64 0, i64* %"channel.9"
  %".1446" = load i64, i64* %"channel.9"
  %".1447" = icmp slt i64 %".1446", %".1444"
  br i1 %".1447", label %"channel.body.9", label %"channel.end.9"
group.end.4.endif:
  %".1593" = mul i64 %".1149", 4160
  %".1594" = getelementptr i8, ptr %"outputs", i64 %".1593"
  %".1595" = getelementptr i8, ptr %".1594", i64 0
  %".1596" = load <4 x float>, <4 x float>* %"sum.40"
  store <4 x float> %".1596", ptr %".1595", align 1
  %".1598" = getelementptr i8, ptr %".1594", i64 16
  %".1599" = load <4 x float>, <4 x float>* %"sum.41"
  store <4 x float> %".1599", ptr %".1598", align 1
  %".1601" = getelementptr i8, ptr %".1594", i64 32
  %".1602" = load <4 x float>, <4 x float>* %"sum.42"
  store <4 x float> %".1602", ptr %".1601", align 1
  %".1604" = getelementptr i8, ptr %".1594", i64 48
  %".1605" = load <4 x float>, <4 x float>* %"sum.43"
  store <4 x float> %".1605", ptr %".1604", align 1
  %".1607" = getelementptr i8, ptr %".1594", i64 4160
  %".1608" = load <4 x float>, <4 x float>* %"sum.44"
  store <4 x float> %".1608", ptr %".1607", align 1
  %".1610" = getelementptr i8, ptr %".1594", i64 4176
  %".1611" = load <4 x float>, <4 x float>* %"sum.45"
  store <4 x float> %".1611", ptr %".1610", align 1
  %".1613" = getelementptr i8, ptr %".1594", i64 4192
  %".1614" = load <4 x float>, <4 x float>* %"sum.46"
  store <4 x float> %".1614", ptr %".1613", align 1
  %".1616" = getelementptr i8, ptr %".1594", i64 4208
  %".1617" = load <4 x float>, <4 x float>* %"sum.47"
  store <4 x float> %".1617", ptr %".1616", align 1
  %".1619" = getelementptr i8, ptr %".1594", i64 8320
  %".1620" = load <4 x float>, <4 x float>* %"sum.48"
  store <4 x float> %".1620", ptr %".1619", align 1
  %".1622" = getelementptr i8, ptr %".1594", i64 8336
  %".1623" = load <4 x float>, <4 x float>* %"sum.49"
  store <4 x float> %".1623", ptr %".1622", align 1
  %".1625" = getelementptr i8, ptr %".1594", i64 8352
  %".1626" = load <4 x float>, <4 x float>* %"sum.50"
  store <4 x float> %".1626", ptr %".1625", align 1
  %".1628" = getelementptr i8, ptr %".1594", i64 8368
  %".1629" = load <4 x float>, <4 x float>* %"sum.51"
  store <4 x float> %".1629", ptr %".1628", align 1
  %".1631" = getelementptr i8, ptr %".1594", i64 12480
  %".1632" = load <4 x float>, <4 x float>* %"sum.52"
  store <4 x float> %".1632", ptr %".1631", align 1
  %".1634" = getelementptr i8, ptr %".1594", i64 12496
  %".1635" = load <4 x float>, <4 x float>* %"sum.53"
  store <4 x float> %".1635", ptr %".1634", align 1
  %".1637" = getelementptr i8, ptr %".1594", i64 12512
  %".1638" = load <4 x float>, <4 x float>* %"sum.54"
  store <4 x float> %".1638", ptr %".1637", align 1
  %".1640" = getelementptr i8, ptr %".1594", i64 12528
  %".1641" = load <4 x float>, <4 x float>* %"sum.55"
  store <4 x float> %".1641", ptr %".1640", align 1
  %".1643" = getelementptr i8, ptr %".1594", i64 16640
  %".1644" = load <4 x float>, <4 x float>* %"sum.56"
  store <4 x float> %".1644", ptr %".1643", align 1
  %".1646" = getelementptr i8, ptr %".1594", i64 16656
  %".1647" = load <4 x float>, <4 x float>* %"sum.57"
  store <4 x float> %".1647", ptr %".1646", align 1
  %".1649" = getelementptr i8, ptr %".1594", i64 16672
  %".1650" = load <4 x float>, <4 x float>* %"sum.58"
  store <4 x float> %".1650", ptr %".1649", align 1
  %".1652" = getelementptr i8, ptr %".1594", i64 16688
  %".1653" = load <4 x float>, <4 x float>* %"sum.59"
  store <4 x float> %".1653", ptr %".1652", align 1
  br label %"while.body.endif.endif.endif.endif.endif"
channel.body.9:
  %".1449" = load i64, i64* %"channel.9"
  %".1450" = load ptr, ptr %"cells.4"
  %".1451" = getelementptr i8, ptr %".1450", i64 %".1449"
  %".1452" = load <4 x float>, <4 x float>* %"sum.40"
  %".1453" = load <4 x float>, <4 x float>* %"sum.41"
  %".1454" = load <4 x float>, <4 x float>* %"sum.42"
  %".1455" = load <4 x float>, <4 x float>* %"sum.43"
  %".1456" = load <4 x float>, <4 x float>* %"sum.44"
  %".1457" = load <4 x float>, <4 x float>* %"sum.45"
  %".1458" = load <4 x float>, <4 x float>* %"sum.46"
  %".1459" = load <4 x float>, <4 x float>* %"sum.47"
  %".1460" = load <4 x float>, <4 x float>* %"sum.48"
  %".1461" = load <4 x float>, <4 x float>* %"sum.49"
  %".1462" = load <4 x float>, <4 x float>* %"sum.50"
  %".1463" = load <4 x float>, <4 x float>* %"sum.51"
  %".1464" = load <4 x float>, <4 x float>* %"sum.52"
  %".1465" = load <4 x float>, <4 x float>* %"sum.53"
  %".1466" = load <4 x float>, <4 x float>* %"sum.54"
  %".1467" = load <4 x float>, <4 x float>* %"sum.55"
  %".1468" = load <4 x float>, <4 x float>* %"sum.56"
  %".1469" = load <4 x float>, <4 x float>* %"sum.57"
  %".1470" = load <4 x float>, <4 x float>* %"sum.58"
  %".1471" = load <4 x float>, <4 x float>* %"sum.59"
  %".1472" = load ptr, ptr %"ahead"
  %".1473" = mul i64 %".20", 0
  %".1474" = getelementptr i8, ptr %".1472", i64 %".1473"
  call void @"llvm.prefetch.p0"(ptr %".1474", i32 0, i32 3, i32 1)
  %".1476" = load ptr, ptr %"fetch.1"
  %".1477" = mul i64 %"fetch_step", 0
  %".1478" = getelementptr i8, ptr %".1476", i64 %".1477"
  call void @"llvm.prefetch.p0"(ptr %".1478", i32 0, i32 2, i32 1)
  %".1480" = load ptr, ptr %"weight.4"
  %".1481" = getelementptr i8, ptr %".1480", i64 0
  %".1482" = load <4 x float>, ptr %".1481", align 1
  %".1483" = load ptr, ptr %"weight.4"
  %".1484" = getelementptr i8, ptr %".1483", i64 16
  %".1485" = load <4 x float>, ptr %".1484", align 1
  %".1486" = load ptr, ptr %"weight.4"
  %".1487" = getelementptr i8, ptr %".1486", i64 32
  %".1488" = load <4 x float>, ptr %".1487", align 1
  %".1489" = load ptr, ptr %"weight.4"
  %".1490" = getelementptr i8, ptr %".1489", i64 48
  %".1491" = load <4 x float>, ptr %".1490", align 1
  %".1492" = getelementptr i8, ptr %".1451", i64 0
  %".1493" = load float, ptr %".1492", align 1
  %".1494" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1493", i32 0
  %".1495" = shufflevector <4 x float> %".1494", <4 x float> %".1494", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1496" = fmul contract <4 x float> %".1495", %".1482"
  %".1497" = fadd contract <4 x float> %".1452", %".1496"
  %".1498" = fmul contract <4 x float> %".1495", %".1485"
  %".1499" = fadd contract <4 x float> %".1453", %".1498"
  %".1500" = fmul contract <4 x float> %".1495", %".1488"
  %".1501" = fadd contract <4 x float> %".1454", %".1500"
  %".1502" = fmul contract <4 x float> %".1495", %".1491"
  %".1503" = fadd contract <4 x float> %".1455", %".1502"
  %".1504" = getelementptr i8, ptr %".1451", i64 4160
  %".1505" = load float, ptr %".1504", align 1
  %".1506" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1505", i32 0
  %".1507" = shufflevector <4 x float> %".1506", <4 x float> %".1506", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1508" = fmul contract <4 x float> %".1507", %".1482"
  %".1509" = fadd contract <4 x float> %".1456", %".1508"
  %".1510" = fmul contract <4 x float> %".1507", %".1485"
  %".1511" = fadd contract <4 x float> %".1457", %".1510"
  %".1512" = fmul contract <4 x float> %".1507", %".1488"
  %".1513" = fadd contract <4 x float> %".1458", %".1512"
  %".1514" = fmul contract <4 x float> %".1507", %".1491"
  %".1515" = fadd contract <4 x float> %".1459", %".1514"
  %".1516" = getelementptr i8, ptr %".1451", i64 8320
  %".1517" = load float, ptr %".1516", align 1
  %".1518" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1517", i32 0
  %".1519" = shufflevector <4 x float> %".1518", <4 x float> %".1518", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1520" = fmul contract <4 x float> %".1519", %".1482"
  %".1521" = fadd contract <4 x float> %".1460", %".1520"
  %".1522" = fmul contract <4 x float> %".1519", %".1485"
  %".1523" = fadd contract <4 x float> %".1461", %".1522"
  %".1524" = fmul contract <4 x float> %".1519", %".1488"
  %".1525" = fadd contract <4 x float> %".1462", %".1524"
  %".1526" = fmul contract <4 x float> %".1519", %".1491"
  %".1527" = fadd contract <4 x float> %".1463", %".1526"
  %".1528" = getelementptr i8, ptr %".1451", i64 12480
  %".1529" = load float, ptr %".1528", align 1
  %".1530" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1529", i32 0
  %".1531" = shufflevector <4 x float> %".1530", <4 x float> %".1530", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1532" = fmul contract <4 x float> %".1531", %".1482"
  %".1533" = fadd contract <4 x float> %".1464", %".1532"
  %".1534" = fmul contract <4 x float> %".1531", %".1485"
  %".1535" = fadd contract <4 x float> %".1465", %".1534"
  %".1536" = fmul contract <4 x float> %".1531", %".1488"
  %".1537" = fadd contract <4 x float> %".1466", %".1536"
  %".1538" = fmul contract <4 x float> %".1531", %".1491"
  %".1539" = fadd contract <4 x float> %".1467", %".1538"
  %".1540" = getelementptr i8, ptr %".1451", i64 16640
  %".1541" = load float, ptr %".1540", align 1
  %".1542" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1541", i32 0
  %".1543" = shufflevector <4 x float> %".1542", <4 x float> %".1542", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1544" = fmul contract <4 x float> %".1543", %".1482"
  %".1545" = fadd contract <4 x float> %".1468", %".1544"
  %".1546" = fmul contract <4 x float> %".1543", %".1485"
  %".1547" = fadd contract <4 x float> %".1469", %".1546"
  %".1548" = fmul contract <4 x float> %".1543", %".1488"
  %".1549" = fadd contract <4 x float> %".1470", %".1548"
  %".1550" = fmul contract <4 x float> %".1543", %".1491"
  %".1551" = fadd contract <4 x float> %".1471", %".1550"
  store <4 x float> %".1497", <4 x float>* %"sum.40"
  store <4 x float> %".1499", <4 x float>* %"sum.41"
  store <4 x float> %".1501", <4 x float>* %"sum.42"
  store <4 x float> %".1503", <4 x float>* %"sum.43"
  store <4 x float> %".1509", <4 x float>* %"sum.44"
  store <4 x float> %".1511", <4 x float>* %"sum.45"
  store <4 x float> %".1513", <4 x float>* %"sum.46"
  store <4 x float> %".1515", <4 x float>* %"sum.47"
  store <4 x float> %".1521", <4 x float>* %"sum.48"
  store <4 x float> %".1523", <4 x float>* %"sum.49"
  store <4 x float> %".1525", <4 x float>* %"sum.50"
  store <4 x float> %".1527", <4 x float>* %"sum.51"
  store <4 x float> %".1533", <4 x float>* %"sum.52"
  store <4 x float> %".1535", <4 x float>* %"sum.53"
  store <4 x float> %".1537", <4 x float>* %"sum.54"
  store <4 x float> %".1539", <4 x float>* %"sum.55"
  store <4 x float> %".1545", <4 x float>* %"sum.56"
  store <4 x float> %".1547", <4 x float>* %"sum.57"
  store <4 x float> %".1549", <4 x float>* %"sum.58"
  store <4 x float> %".1551", <4 x float>* %"sum.59"
  %".1572" = load ptr, ptr %"weight.4"
  %".1573" = getelementptr i8, ptr %".1572", i64 64
  store ptr %".1573", ptr %"weight.4"
  %".1575" = load ptr, ptr %"ahead"
  %".1576" = mul i64 %".20", 1
  %".1577" = getelementptr i8, ptr %".1575", i64 %".1576"
  store ptr %".1577", ptr %"ahead"
  %".1579" = load ptr, ptr %"fetch.1"
  %".1580" = mul i64 %"fetch_step", 1
  %".1581" = getelementptr i8, ptr %".1579", i64 %".1580"
  store ptr %".1581", ptr %"fetch.1"
  %".1583" = load i64, i64* %"channel.9"
  %".1584" = add i64 %".1583", 4
  store i64 %".1584", i64* %"channel.9"
  %".1586" = load i64, i64* %"channel.9"
  %".1587" = icmp slt i64 %".1586", %".1444"
  br i1 %".1587", label %"channel.body.9", label %"channel.end.9"
channel.end.9:
  %".1589" = load ptr, ptr %"cells.4"
  %".1590" = getelementptr i8, ptr %".1589", i64 99840
  store ptr %".1590", ptr %"cells.4"
  br label %"group.end.4.endif"
while.body.endif.endif.endif.endif.endif.if:
  %".1658" = load i64, i64* %"done"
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
  %".1684" = mul i64 %".1658", 4160
  %".1685" = getelementptr i8, ptr %"inputs", i64 %".1684"
  store ptr %".1685", ptr %"cells.5"
  %".1687" = udiv i64 %"depth", 16
  store i64 0, i64* %"group.5"
  %".1689" = load i64, i64* %"group.5"
  %".1690" = icmp slt i64 %".1689", %".1687"
  br i1 %".1690", label %"group.body.5", label %"group.end.5"
while.body.endif.endif.endif.endif.endif.endif:
  %".2239" = load i64, i64* %"done"
  %".2240" = add i64 %".2239", %".34"
  store i64 %".2240", i64* %"done"
  %".2242" = load i64, i64* %"passes"
  %".2243" = sub i64 %".2242", 1
  store i64 %".2243", i64* %"passes"
  %".2245" = load i64, i64* %"passes"
  %".2246" = icmp sgt i64 %".2245", 0
  br i1 %".2246", label %"while.body", label %"while.end"
group.body.5:
  %".1692" = load i64, i64* %"group.5"
  %".1693" = load ptr, ptr %"cells.5"
  %".1694" = getelementptr i8, ptr %".1693", i64 64
  call void @"llvm.prefetch.p0"(ptr %".1694", i32 0, i32 3, i32 1)
  %".1696" = load ptr, ptr %"cells.5"
  %".1697" = getelementptr i8, ptr %".1696", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".1697", i32 0, i32 3, i32 1)
  %".1699" = load ptr, ptr %"cells.5"
  %".1700" = getelementptr i8, ptr %".1699", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".1700", i32 0, i32 3, i32 1)
  %".1702" = load ptr, ptr %"cells.5"
  %".1703" = getelementptr i8, ptr %".1702", i64 12544
  call void @"llvm.prefetch.p0"(ptr %".1703", i32 0, i32 3, i32 1)
  %".1705" = load ptr, ptr %"cells.5"
  %".1706" = getelementptr i8, ptr %".1705", i64 16704
  call void @"llvm.prefetch.p0"(ptr %".1706", i32 0, i32 3, i32 1)
  %".1708" = load ptr, ptr %"cells.5"
  %".1709" = getelementptr i8, ptr %".1708", i64 20864
  call void @"llvm.prefetch.p0"(ptr %".1709", i32 0, i32 3, i32 1)
  %".1711" = mul i64 16, 4
  store i64 0, i64* %"channel.10"
  %".1713" = load i64, i64* %"channel.10"
  %".1714" = icmp slt i64 %".1713", %".1711"
  br i1 %".1714", label %"channel.body.10", label %"channel.end.10"
group.end.5:
  %".1973" = urem i64 %"depth", 16
  %".1974" = icmp sgt i64 %".1973", 0
  br i1 %".1974", label %"group.end.5.if", label %"group.end.5.endif"
channel.body.10:
  %".1716" = load i64, i64* %"channel.10"
  %".1717" = load ptr, ptr %"cells.5"
  %".1718" = getelementptr i8, ptr %".1717", i64 %".1716"
  %".1719" = load <4 x float>, <4 x float>* %"sum.60"
  %".1720" = load <4 x float>, <4 x float>* %"sum.61"
  %".1721" = load <4 x float>, <4 x float>* %"sum.62"
  %".1722" = load <4 x float>, <4 x float>* %"sum.63"
  %".1723" = load <4 x float>, <4 x float>* %"sum.64"
  %".1724" = load <4 x float>, <4 x float>* %"sum.65"
  %".1725" = load <4 x float>, <4 x float>* %"sum.66"
  %".1726" = load <4 x float>, <4 x float>* %"sum.67"
  %".1727" = load <4 x float>, <4 x float>* %"sum.68"
  %".1728" = load <4 x float>, <4 x float>* %"sum.69"
  %".1729" = load <4 x float>, <4 x float>* %"sum.70"
  %".1730" = load <4 x float>, <4 x float>* %"sum.71"
  %".1731" = load <4 x float>, <4 x float>* %"sum.72"
  %".1732" = load <4 x float>, <4 x float>* %"sum.73"
  %".1733" = load <4 x float>, <4 x float>* %"sum.74"
  %".1734" = load <4 x float>, <4 x float>* %"sum.75"
  %".1735" = load <4 x float>, <4 x float>* %"sum.76"
  %".1736" = load <4 x float>, <4 x float>* %"sum.77"
  %".1737" = load <4 x float>, <4 x float>* %"sum.78"
  %".1738" = load <4 x float>, <4 x float>* %"sum.79"
  %".1739" = load <4 x float>, <4 x float>* %"sum.80"
  %".1740" = load <4 x float>, <4 x float>* %"sum.81"
  %".1741" = load <4 x float>, <4 x float>* %"sum.82"
  %".1742" = load <4 x float>, <4 x float>* %"sum.83"
  %".1743" = load ptr, ptr %"ahead"
  %".1744" = mul i64 %".20", 0
  %".1745" = getelementptr i8, ptr %".1743", i64 %".1744"
  call void @"llvm.prefetch.p0"(ptr %".1745", i32 0, i32 3, i32 1)
  %".1747" = load ptr, ptr %"fetch.1"
  %".1748" = mul i64 %"fetch_step", 0
  %".1749" = getelementptr i8, ptr %".1747", i64 %".1748"
  call void @"llvm.prefetch.p0"(ptr %".1749", i32 0, i32 2, i32 1)
  %".1751" = load ptr, ptr %"weight.5"
  %".1752" = getelementptr i8, ptr %".1751", i64 0
  %".1753" = load <4 x float>, ptr %".1752", align 1
  %".1754" = load ptr, ptr %"weight.5"
  %".1755" = getelementptr i8, ptr %".1754", i64 16
  %".1756" = load <4 x float>, ptr %".1755", align 1
  %".1757" = load ptr, ptr %"weight.5"
  %".1758" = getelementptr i8, ptr %".1757", i64 32
  %".1759" = load <4 x float>, ptr %".1758", align 1
  %".1760" = load ptr, ptr %"weight.5"
  %".1761" = getelementptr i8, ptr %".1760", i64 48
  %".1762" = load <4 x float>, ptr %".1761", align 1
  %".1763" = getelementptr i8, ptr %".1718", i64 0
  %".1764" = load float, ptr %".1763", align 1
  %".1765" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1764", i32 0
  %".1766" = shufflevector <4 x float> %".1765", <4 x float> %".1765", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1767" = fmul contract <4 x float> %".1766", %".1753"
  %".1768" = fadd contract <4 x float> %".1719", %".1767"
  %".1769" = fmul contract <4 x float> %".1766", %".1756"
  %".1770" = fadd contract <4 x float> %".1720", %".1769"
  %".1771" = fmul contract <4 x float> %".1766", %".1759"
  %".1772" = fadd contract <4 x float> %".1721", %".1771"
  %".1773" = fmul contract <4 x float> %".1766", %".1762"
  %".1774" = fadd contract <4 x float> %".1722", %".1773"
  %".1775" = getelementptr i8, ptr %".1718", i64 4160
  %".1776" = load float, ptr %".1775", align 1
  %".1777" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1776", i32 0
  %".1778" = shufflevector <4 x float> %".1777", <4 x float> %".1777", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1779" = fmul contract <4 x float> %".1778", %".1753"
  %".1780" = fadd contract <4 x float> %".1723", %".1779"
  %".1781" = fmul contract <4 x float> %".1778", %".1756"
  %".1782" = fadd contract <4 x float> %".1724", %".1781"
  %".1783" = fmul contract <4 x float> %".1778", %".1759"
  %".1784" = fadd contract <4 x float> %".1725", %".1783"
  %".1785" = fmul contract <4 x float> %".1778", %".1762"
  %".1786" = fadd contract <4 x float> %".1726", %".1785"
  %".1787" = getelementptr i8, ptr %".1718", i64 8320
  %".1788" = load float, ptr %".1787", align 1
  %".1789" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1788", i32 0
  %".1790" = shufflevector <4 x float> %".1789", <4 x float> %".1789", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1791" = fmul contract <4 x float> %".1790", %".1753"
  %".1792" = fadd contract <4 x float> %".1727", %".1791"
  %".1793" = fmul contract <4 x float> %".1790", %".1756"
  %".1794" = fadd contract <4 x float> %".1728", %".1793"
  %".1795" = fmul contract <4 x float> %".1790", %".1759"
  %".1796" = fadd contract <4 x float> %".1729", %".1795"
  %".1797" = fmul contract <4 x float> %".1790", %".1762"
  %".1798" = fadd contract <4 x float> %".1730", %".1797"
  %".1799" = getelementptr i8, ptr %".1718", i64 12480
  %".1800" = load float, ptr %".1799", align 1
  %".1801" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1800", i32 0
  %".1802" = shufflevector <4 x float> %".1801", <4 x float> %".1801", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1803" = fmul contract <4 x float> %".1802", %".1753"
  %".1804" = fadd contract <4 x float> %".1731", %".1803"
  %".1805" = fmul contract <4 x float> %".1802", %".1756"
  %".1806" = fadd contract <4 x float> %".1732", %".1805"
  %".1807" = fmul contract <4 x float> %".1802", %".1759"
  %".1808" = fadd contract <4 x float> %".1733", %".1807"
  %".1809" = fmul contract <4 x float> %".1802", %".1762"
  %".1810" = fadd contract <4 x float> %".1734", %".1809"
  %".1811" = getelementptr i8, ptr %".1718", i64 16640
  %".1812" = load float, ptr %".1811", align 1
  %".1813" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1812", i32 0
  %".1814" = shufflevector <4 x float> %".1813", <4 x float> %".1813", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1815" = fmul contract <4 x float> %".1814", %".1753"
  %".1816" = fadd contract <4 x float> %".1735", %".1815"
  %".1817" = fmul contract <4 x float> %".1814", %".1756"
  %".1818" = fadd contract <4 x float> %".1736", %".1817"
  %".1819" = fmul contract <4 x float> %".1814", %".1759"
  %".1820" = fadd contract <4 x float> %".1737", %".1819"
  %".1821" = fmul contract <4 x float> %".1814", %".1762"
  %".1822" = fadd contract <4 x float> %".1738", %".1821"
  %".1823" = getelementptr i8, ptr %".1718", i64 20800
  %".1824" = load float, ptr %".1823", align 1
  %".1825" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1824", i32 0
  %".1826" = shufflevector <4 x float> %".1825", <4 x float> %".1825", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1827" = fmul contract <4 x float> %".1826", %".1753"
  %".1828" = fadd contract <4 x float> %".1739", %".1827"
  %".1829" = fmul contract <4 x float> %".1826", %".1756"
  %".1830" = fadd contract <4 x float> %".1740", %".1829"
  %".1831" = fmul contract <4 x float> %".1826", %".1759"
  %".1832" = fadd contract <4 x float> %".1741", %".1831"
  %".1833" = fmul contract <4 x float> %".1826", %".1762"
  %".1834" = fadd contract <4 x float> %".1742", %".1833"
  %".1835" = load ptr, ptr %"ahead"
  %".1836" = mul i64 %".20", 1
  %".1837" = getelementptr i8, ptr %".1835", i64 %".1836"
  call void @"llvm.prefetch.p0"(ptr %".1837", i32 0, i32 3, i32 1)
  %".1839" = load ptr, ptr %"weight.5"
  %".1840" = getelementptr i8, ptr %".1839", i64 64
  %".1841" = load <4 x float>, ptr %".1840", align 1
  %".1842" = load ptr, ptr %"weight.5"
  %".1843" = getelementptr i8, ptr %".1842", i64 80
  %".1844" = load <4 x float>, ptr %".1843", align 1
  %".1845" = load ptr, ptr %"weight.5"
  %".1846" = getelementptr i8, ptr %".1845", i64 96
  %".1847" = load <4 x float>, ptr %".1846", align 1
  %".1848" = load ptr, ptr %"weight.5"
  %".1849" = getelementptr i8, ptr %".1848", i64 112
  %".1850" = load <4 x float>, ptr %".1849", align 1
  %".1851" = getelementptr i8, ptr %".1718", i64 4
  %".1852" = load float, ptr %".1851", align 1
  %".1853" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1852", i32 0
  %".1854" = shufflevector <4 x float> %".1853", <4 x float> %".1853", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1855" = fmul contract <4 x float> %".1854", %".1841"
  %".1856" = fadd contract <4 x float> %".1768", %".1855"
  %".1857" = fmul contract <4 x float> %".1854", %".1844"
  %".1858" = fadd contract <4 x float> %".1770", %".1857"
  %".1859" = fmul contract <4 x float> %".1854", %".1847"
  %".1860" = fadd contract <4 x float> %".1772", %".1859"
  %".1861" = fmul contract <4 x float> %".1854", %".1850"
  %".1862" = fadd contract <4 x float> %".1774", %".1861"
  %".1863" = getelementptr i8, ptr %".1718", i64 4164
  %".1864" = load float, ptr %".1863", align 1
  %".1865" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1864", i32 0
  %".1866" = shufflevector <4 x float> %".1865", <4 x float> %".1865", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1867" = fmul contract <4 x float> %".1866", %".1841"
  %".1868" = fadd contract <4 x float> %".1780", %".1867"
  %".1869" = fmul contract <4 x float> %".1866", %".1844"
  %".1870" = fadd contract <4 x float> %".1782", %".1869"
  %".1871" = fmul contract <4 x float> %".1866", %".1847"
  %".1872" = fadd contract <4 x float> %".1784", %".1871"
  %".1873" = fmul contract <4 x float> %".1866", %".1850"
  %".1874" = fadd contract <4 x float> %".1786", %".1873"
  %".1875" = getelementptr i8, ptr %".1718", i64 8324
  %".1876" = load float, ptr %".1875", align 1
  %".1877" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1876", i32 0
  %".1878" = shufflevector <4 x float> %".1877", <4 x float> %".1877", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1879" = fmul contract <4 x float> %".1878", %".1841"
  %".1880" = fadd contract <4 x float> %".1792", %".1879"
  %".1881" = fmul contract <4 x float> %".1878", %".1844"
  %".1882" = fadd contract <4 x float> %".1794", %".1881"
  %".1883" = fmul contract <4 x float> %".1878", %".1847"
  %".1884" = fadd contract <4 x float> %".1796", %".1883"
  %".1885" = fmul contract <4 x float> %".1878", %".1850"
  %".1886" = fadd contract <4 x float> %".1798", %".1885"
  %".1887" = getelementptr i8, ptr %".1718", i64 12484
  %".1888" = load float, ptr %".1887", align 1
  %".1889" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1888", i32 0
  %".1890" = shufflevector <4 x float> %".1889", <4 x float> %".1889", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1891" = fmul contract <4 x float> %".1890", %".1841"
  %".1892" = fadd contract <4 x float> %".1804", %".1891"
  %".1893" = fmul contract <4 x float> %".1890", %".1844"
  %".1894" = fadd contract <4 x float> %".1806", %".1893"
  %".1895" = fmul contract <4 x float> %".1890", %".1847"
  %".1896" = fadd contract <4 x float> %".1808", %".1895"
  %".1897" = fmul contract <4 x float> %".1890", %".1850"
  %".1898" = fadd contract <4 x float> %".1810", %".1897"
  %".1899" = getelementptr i8, ptr %".1718", i64 16644
  %".1900" = load float, ptr %".1899", align 1
  %".1901" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1900", i32 0
  %".1902" = shufflevector <4 x float> %".1901", <4 x float> %".1901", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1903" = fmul contract <4 x float> %".1902", %".1841"
  %".1904" = fadd contract <4 x float> %".1816", %".1903"
  %".1905" = fmul contract <4 x float> %".1902", %".1844"
  %".1906" = fadd contract <4 x float> %".1818", %".1905"
  %".1907" = fmul contract <4 x float> %".1902", %".1847"
  %".1908" = fadd contract <4 x float> %".1820", %".1907"
  %".1909" = fmul contract <4 x float> %".1902", %".1850"
  %".1910" = fadd contract <4 x float> %".1822", %".1909"
  %".1911" = getelementptr i8, ptr %".1718", i64 20804
  %".1912" = load float, ptr %".1911", align 1
  %".1913" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".1912", i32 0
  %".1914" = shufflevector <4 x float> %".1913", <4 x float> %".1913", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".1915" = fmul contract <4 x float> %".1914", %".1841"
  %".1916" = fadd contract <4 x float> %".1828", %".1915"
  %".1917" = fmul contract <4 x float> %".1914", %".1844"
  %".1918" = fadd contract <4 x float> %".1830", %".1917"
  %".1919" = fmul contract <4 x float> %".1914", %".1847"
  %".1920" = fadd contract <4 x float> %".1832", %".1919"
  %".1921" = fmul contract <4 x float> %".1914", %".1850"
  %".1922" = fadd contract <4 x float> %".1834", %".1921"
  store <4 x float> %".1856", <4 x float>* %"sum.60"
  store <4 x float> %".1858", <4 x float>* %"sum.61"
  store <4 x float> %".1860", <4 x float>* %"sum.62"
  store <4 x float> %".1862", <4 x float>* %"sum.63"
  store <4 x float> %".1868", <4 x float>* %"sum.64"
  store <4 x float> %".1870", <4 x float>* %"sum.65"
  store <4 x float> %".1872", <4 x float>* %"sum.66"
  store <4 x float> %".1874", <4 x float>* %"sum.67"
  store <4 x float> %".1880", <4 x float>* %"sum.68"
  store <4 x float> %".1882", <4 x float>* %"sum.69"
  store <4 x float> %".1884", <4 x float>* %"sum.70"
  store <4 x float> %".1886", <4 x float>* %"sum.71"
  store <4 x float> %".1892", <4 x float>* %"sum.72"
  store <4 x float> %".1894", <4 x float>* %"sum.73"
  store <4 x float> %".1896", <4 x float>* %"sum.74"
  store <4 x float> %".1898", <4 x float>* %"sum.75"
  store <4 x float> %".1904", <4 x float>* %"sum.76"
  store <4 x float> %".1906", <4 x float>* %"sum.77"
  store <4 x float> %".1908", <4 x float>* %"sum.78"
  store <4 x float> %".1910", <4 x float>* %"sum.79"
  store <4 x float> %".1916", <4 x float>* %"sum.80"
  store <4 x float> %".1918", <4 x float>* %"sum.81"
  store <4 x float> %".1920", <4 x float>* %"sum.82"
  store <4 x float> %".1922", <4 x float>* %"sum.83"
  %".1947" = load ptr, ptr %"weight.5"
  %".1948" = getelementptr i8, ptr %".1947", i64 128
  store ptr %".1948", ptr %"weight.5"
  %".1950" = load ptr, ptr %"ahead"
  %".1951" = mul i64 %".20", 2
  %".1952" = getelementptr i8, ptr %".1950", i64 %".1951"
  store ptr %".1952", ptr %"ahead"
  %".1954" = load ptr, ptr %"fetch.1"
  %".1955" = mul i64 %"fetch_step", 2
  %".1956" = getelementptr i8, ptr %".1954", i64 %".1955"
  store ptr %".1956", ptr %"fetch.1"
  %".1958" = load i64, i64* %"channel.10"
  %".1959" = add i64 %".1958", 8
  store i64 %".1959", i64* %"channel.10"
  %".1961" = load i64, i64* %"channel.10"
  %".1962" = icmp slt i64 %".1961", %".1711"
  br i1 %".1962", label %"channel.body.10", label %"channel.end.10"
channel.end.10:
  %".1964" = load ptr, ptr %"cells.5"
  %".1965" = getelementptr i8, ptr %".1964", i64 99840
  store ptr %".1965", ptr %"cells.5"
  %".1967" = load i64, i64* %"group.5"
  %".1968" = add i64 %".1967", 1
  store i64 %".1968", i64* %"group.5"
  %".1970" = load i64, i64* %"group.5"
  %".1971" = icmp slt i64 %".1970", %".1687"
  br i1 %".1971", label %"group.body.5", label %"group.end.5"
group.end.5.if:
  %".1976" = urem i64 %"depth", 16
  %".1977" = load ptr, ptr %"cells.5"
  %".1978" = getelementptr i8, ptr %".1977", i64 64
  call void @"llvm.prefetch.p0"(ptr %".1978", i32 0, i32 3, i32 1)
  %".1980" = load ptr, ptr %"cells.5"
  %".1981" = getelementptr i8, ptr %".1980", i64 4224
  call void @"llvm.prefetch.p0"(ptr %".1981", i32 0, i32 3, i32 1)
  %".1983" = load ptr, ptr %"cells.5"
  %".1984" = getelementptr i8, ptr %".1983", i64 8384
  call void @"llvm.prefetch.p0"(ptr %".1984", i32 0, i32 3, i32 1)
  %".1986" = load ptr, ptr %"cells.5"
  %".1987" = getelementptr i8, ptr %".1986", i64 12544
  call void @"llvm.prefetch.p0"(ptr %".1987", i32 0, i32 3, i32 1)
  %".1989" = load ptr, ptr %"cells.5"
  %".1990" = getelementptr i8, ptr %".1989", i64 16704
  call void @"llvm.prefetch.p0"(ptr %".1990", i32 0, i32 3, i32 1)
  %".1992" = load ptr, ptr %"cells.5"
  %".1993" = getelementptr i8, ptr %".1992", i64 20864
  call void @"llvm.prefetch.p0"(ptr %".1993", i32 0, i32 3, i32 1)
  %".1995" = mul i64 %".1976", 4
  store i64 0, i64* %"channel.11"
  %".1997" = load i64, i64* %"channel.11"
  %".1998" = icmp slt i64 %".1997", %".1995"
  br i1 %".1998", label %"channel.body.11", label %"channel.end.11"
group.end.5.endif:
  %".2164" = mul i64 %".1658", 4160
  %".2165" = getelementptr i8, ptr %"outputs", i64 %".2164"
  %".2166" = getelementptr i8, ptr %".2165", i64 0
  %".2167" = load <4 x float>, <4 x float>* %"sum.60"
  store <4 x float> %".2167", ptr %".2166", align 1
  %".2169" = getelementptr i8, ptr %".2165", i64 16
  %".2170" = load <4 x float>, <4 x float>* %"sum.61"
  store <4 x float> %".2170", ptr %".2169", align 1
  %".2172" = getelementptr i8, ptr %".2165", i64 32
  %".2173" = load <4 x float>, <4 x float>* %"sum.62"
  store <4 x float> %".2173", ptr %".2172", align 1
  %".2175" = getelementptr i8, ptr %".2165", i64 48
  %".2176" = load <4 x float>, <4 x float>* %"sum.63"
  store <4 x float> %".2176", ptr %".2175", align 1
  %".2178" = getelementptr i8, ptr %".2165", i64 4160
  %".2179" = load <4 x float>, <4 x float>* %"sum.64"
  store <4 x float> %".2179", ptr %".2178", align 1
  %".2181" = getelementptr i8, ptr %".2165", i64 4176
  %".2182" = load <4 x float>, <4 x float>* %"sum.65"
  store <4 x float> %".2182", ptr %".2181", align 1
  %".2184" = getelementptr i8, ptr %".2165", i64 4192
  %".2185" = load <4 x float>, <4 x float>* %"sum.66"
  store <4 x float> %".2185", ptr %".2184", align 1
  %".2187" = getelementptr i8, ptr %".2165", i64 4208
  %".2188" = load <4 x float>, <4 x float>* %"sum.67"
  store <4 x float> %".2188", ptr %".2187", align 1
  %".2190" = getelementptr i8, ptr %".2165", i64 8320
  %".2191" = load <4 x float>, <4 x float>* %"sum.68"
  store <4 x float> %".2191", ptr %".2190", align 1
  %".2193" = getelementptr i8, ptr %".2165", i64 8336
  %".2194" = load <4 x float>, <4 x float>* %"sum.69"
  store <4 x float> %".2194", ptr %".2193", align 1
  %".2196" = getelementptr i8, ptr %".2165", i64 8352
  %".2197" = load <4 x float>, <4 x float>* %"sum.70"
  store <4 x float> %".2197", ptr %".2196", align 1
  %".2199" = getelementptr i8, ptr %".2165", i64 8368
  %".2200" = load <4 x float>, <4 x float>* %"sum.71"
  store <4 x float> %".2200", ptr %".2199", align 1
  %".2202" = getelementptr i8, ptr %".2165", i64 12480
  %".2203" = load <4 x float>, <4 x float>* %"sum.72"
  store <4 x float> %".2203", ptr %".2202", align 1
  %".2205" = getelementptr i8, ptr %".2165", i64 12496
  %".2206" = load <4 x float>, <4 x float>* %"sum.73"
  store <4 x float> %".2206", ptr %".2205", align 1
  %".2208" = getelementptr i8, ptr %".2165", i64 12512
  %".2209" = load <4 x float>, <4 x float>* %"sum.74"
  store <4 x float> %".2209", ptr %".2208", align 1
  %".2211" = getelementptr i8, ptr %".2165", i64 12528
  %".2212" = load <4 x float>, <4 x float>* %"sum.75"
  store <4 x float> %".2212", ptr %".2211", align 1
  %".2214" = getelementptr i8, ptr %".2165", i64 16640
  %".2215" = load <4 x float>, <4 x float>* %"sum.76"
  store <4 x float> %".2215", ptr %".2214", align 1
  %".2217" = getelementptr i8, ptr %".2165", i64 16656
  %".2218" = load <4 x float>, <4 x float>* %"sum.77"
  store <4 x float> %".2218", ptr %".2217", align 1
  %".2220" = getelementptr i8, ptr %".2165", i64 16672
  %".2221" = load <4 x float>, <4 x float>* %"sum.78"
  store <4 x float> %".2221", ptr %".2220", align 1
  %".2223" = getelementptr i8, ptr %".2165", i64 16688
  %".2224" = load <4 x float>, <4 x float>* %"sum.79"
  store <4 x float> %".2224", ptr %".2223", align 1
  %".2226" = getelementptr i8, ptr %".2165", i64 20800
  %".2227" = load <4 x float>, <4 x float>* %"sum.80"
  store <4 x float> %".2227", ptr %".2226", align 1
  %".2229" = getelementptr i8, ptr %".2165", i64 20816
  %".2230" = load <4 x float>, <4 x float>* %"sum.81"
  store <4 x float> %".2230", ptr %".2229", align 1
  %".2232" = getelementptr i8, ptr %".2165", i64 20832
  %".2233" = load <4 x float>, <4 x float>* %"sum.82"
  store <4 x float> %".2233", ptr %".2232", align 1
  %".2235" = getelementptr i8, ptr %".2165", i64 20848
  %".2236" = load <4 x float>, <4 x float>* %"sum.83"
  store <4 x float> %".2236", ptr %".2235", align 1
  br label %"while.body.endif.endif.endif.endif.endif.endif"
channel.body.11:
  %".2000" = load i64, i64* %"channel.11"
  %".2001" = load ptr, ptr %"cells.5"
  %".2002" = getelementptr i8, ptr %".2001", i64 %".2000"
  %".2003" = load <4 x float>, <4 x float>* %"sum.60"
  %".2004" = load <4 x float>, <4 x float>* %"sum.61"
  %".2005" = load <4 x float>, <4 x float>* %"sum.62"
  %".2006" = load <4 x float>, <4 x float>* %"sum.63"
  %".2007" = load <4 x float>, <4 x float>* %"sum.64"
  %".2008" = load <4 x float>, <4 x float>* %"sum.65"
  %".2009" = load <4 x float>, <4 x float>* %"sum.66"
  %".2010" = load <4 x float>, <4 x float>* %"sum.67"
  %".2011" = load <4 x float>, <4 x float>* %"sum.68"
  %".2012" = load <4 x float>, <4 x float>* %"sum.69"
  %".2013" = load <4 x float>, <4 x float>* %"sum.70"
  %".2014" = load <4 x float>, <4 x float>* %"sum.71"
  %".2015" = load <4 x float>, <4 x float>* %"sum.72"
  %".2016" = load <4 x float>, <4 x float>* %"sum.73"
  %".2017" = load <4 x float>, <4 x float>* %"sum.74"
  %".2018" = load <4 x float>, <4 x float>* %"sum.75"
  %".2019" = load <4 x float>, <4 x float>* %"sum.76"
  %".2020" = load <4 x float>, <4 x float>* %"sum.77"
  %".2021" = load <4 x float>, <4 x float>* %"sum.78"
  %".2022" = load <4 x float>, <4 x float>* %"sum.79"
  %".2023" = load <4 x float>, <4 x float>* %"sum.80"
  %".2024" = load <4 x float>, <4 x float>* %"sum.81"
  %".2025" = load <4 x float>, <4 x float>* %"sum.82"
  %".2026" = load <4 x float>, <4 x float>* %"sum.83"
  %".2027" = load ptr, ptr %"ahead"
  %".2028" = mul i64 %".20", 0
  %".2029" = getelementptr i8, ptr %".2027", i64 %".2028"
  call void @"llvm.prefetch.p0"(ptr %".2029", i32 0, i32 3, i32 1)
  %".2031" = load ptr, ptr %"fetch.1"
  %".2032" = mul i64 %"fetch_step", 0
  %".2033" = getelementptr i8, ptr %".2031", i64 %".2032"
  call void @"llvm.prefetch.p0"(ptr %".2033", i32 0, i32 2, i32 1)
  %".2035" = load ptr, ptr %"weight.5"
  %".2036" = getelementptr i8, ptr %".2035", i64 0
  %".2037" = load <4 x float>, ptr %".2036", align 1
  %".2038" = load ptr, ptr %"weight.5"
  %".2039" = getelementptr i8, ptr %".2038", i64 16
  %".2040" = load <4 x float>, ptr %".2039", align 1
  %".2041" = load ptr, ptr %"weight.5"
  %".2042" = getelementptr i8, ptr %".2041", i64 32
  %".2043" = load <4 x float>, ptr %".2042", align 1
  %".2044" = load ptr, ptr %"weight.5"
  %".2045" = getelementptr i8, ptr %".2044", i64 48
  %".2046" = load <4 x float>, ptr %".2045", align 1
  %".2047" = getelementptr i8, ptr %".2002", i64 0
  %".2048" = load float, ptr %".2047", align 1
  %".2049" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2048", i32 0
  %".2050" = shufflevector <4 x float> %".2049", <4 x float> %".2049", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2051" = fmul contract <4 x float> %".2050", %".2037"
  %".2052" = fadd contract <4 x float> %".2003", %".2051"
  %".2053" = fmul contract <4 x float> %".2050", %".2040"
  %".2054" = fadd contract <4 x float> %".2004", %".2053"
  %".2055" = fmul contract <4 x float> %".2050", %".2043"
  %".2056" = fadd contract <4 x float> %".2005", %".2055"
  %".2057" = fmul contract <4 x float> %".2050", %".2046"
  %".2058" = fadd contract <4 x float> %".2006", %".2057"
  %".2059" = getelementptr i8, ptr %".2002", i64 4160
  %".2060" = load float, ptr %".2059", align 1
  %".2061" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2060", i32 0
  %".2062" = shufflevector <4 x float> %".2061", <4 x float> %".2061", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2063" = fmul contract <4 x float> %".2062", %".2037"
  %".2064" = fadd contract <4 x float> %".2007", %".2063"
  %".2065" = fmul contract <4 x float> %".2062", %".2040"
  %".2066" = fadd contract <4 x float> %".2008", %".2065"
  %".2067" = fmul contract <4 x float> %".2062", %".2043"
  %".2068" = fadd contract <4 x float> %".2009", %".2067"
  %".2069" = fmul contract <4 x float> %".2062", %".2046"
  %".2070" = fadd contract <4 x float> %".2010", %".2069"
  %".2071" = getelementptr i8, ptr %".2002", i64 8320
  %".2072" = load float, ptr %".2071", align 1
  %".2073" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2072", i32 0
  %".2074" = shufflevector <4 x float> %".2073", <4 x float> %".2073", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2075" = fmul contract <4 x float> %".2074", %".2037"
  %".2076" = fadd contract <4 x float> %".2011", %".2075"
  %".2077" = fmul contract <4 x float> %".2074", %".2040"
  %".2078" = fadd contract <4 x float> %".2012", %".2077"
  %".2079" = fmul contract <4 x float> %".2074", %".2043"
  %".2080" = fadd contract <4 x float> %".2013", %".2079"
  %".2081" = fmul contract <4 x float> %".2074", %".2046"
  %".2082" = fadd contract <4 x float> %".2014", %".2081"
  %".2083" = getelementptr i8, ptr %".2002", i64 12480
  %".2084" = load float, ptr %".2083", align 1
  %".2085" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2084", i32 0
  %".2086" = shufflevector <4 x float> %".2085", <4 x float> %".2085", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2087" = fmul contract <4 x float> %".2086", %".2037"
  %".2088" = fadd contract <4 x float> %".2015", %".2087"
  %".2089" = fmul contract <4 x float> %".2086", %".2040"
  %".2090" = fadd contract <4 x float> %".2016", %".2089"
  %".2091" = fmul contract <4 x float> %".2086", %".2043"
  %".2092" = fadd contract <4 x float> %".2017", %".2091"
  %".2093" = fmul contract <4 x float> %".2086", %".2046"
  %".2094" = fadd contract <4 x float> %".2018", %".2093"
  %".2095" = getelementptr i8, ptr %".2002", i64 16640
  %".2096" = load float, ptr %".2095", align 1
  %".2097" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2096", i32 0
  %".2098" = shufflevector <4 x float> %".2097", <4 x float> %".2097", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2099" = fmul contract <4 x float> %".2098", %".2037"
  %".2100" = fadd contract <4 x float> %".2019", %".2099"
  %".2101" = fmul contract <4 x float> %".2098", %".2040"
  %".2102" = fadd contract <4 x float> %".2020", %".2101"
  %".2103" = fmul contract <4 x float> %".2098", %".2043"
  %".2104" = fadd contract <4 x float> %".2021", %".2103"
  %".2105" = fmul contract <4 x float> %".2098", %".2046"
  %".2106" = fadd contract <4 x float> %".2022", %".2105"
  %".2107" = getelementptr i8, ptr %".2002", i64 20800
  %".2108" = load float, ptr %".2107", align 1
  %".2109" = insertelement <4 x float> <float 0.0, float 0.0, float 0.0, float 0.0>, float %".2108", i32 0
  %".2110" = shufflevector <4 x float> %".2109", <4 x float> %".2109", <4 x i32> <i32 0, i32 0, i32 0, i32 0>
  %".2111" = fmul contract <4 x float> %".2110", %".2037"
  %".2112" = fadd contract <4 x float> %".2023", %".2111"
  %".2113" = fmul contract <4 x float> %".2110", %".2040"
  %".2114" = fadd contract <4 x float> %".2024", %".2113"
  %".2115" = fmul contract <4 x float> %".2110", %".2043"
  %".2116" = fadd contract <4 x float> %".2025", %".2115"
  %".2117" = fmul contract <4 x float> %".2110", %".2046"
  %".2118" = fadd contract <4 x float> %".2026", %".2117"
  store <4 x float> %".2052", <4 x float>* %"sum.60"
  store <4 x float> %".2054", <4 x float>* %"sum.61"
  store <4 x float> %".2056", <4 x float>* %"sum.62"
  store <4 x float> %".2058", <4 x float>* %"sum.63"
  store <4 x float> %".2064", <4 x float>* %"sum.64"
  store <4 x float> %".2066", <4 x float>* %"sum.65"
  store <4 x float> %".2068", <4 x float>* %"sum.66"
  store <4 x float> %".2070", <4 x float>* %"sum.67"
  store <4 x float> %".2076", <4 x float>* %"sum.68"
  store <4 x float> %".2078", <4 x float>* %"sum.69"
  store <4 x float> %".2080", <4 x float>* %"sum.70"
  store <4 x float> %".2082", <4 x float>* %"sum.71"
  store <4 x float> %".2088", <4 x float>* %"sum.72"
  store <4 x float> %".2090", <4 x float>* %"sum.73"
  store <4 x float> %".2092", <4 x float>* %"sum.74"
  store <4 x float> %".2094", <4 x float>* %"sum.75"
  store <4 x float> %".2100", <4 x float>* %"sum.76"
  store <4 x float> %".2102", <4 x float>* %"sum.77"
  store <4 x float> %".2104", <4 x float>* %"sum.78"
  store <4 x float> %".2106", <4 x float>* %"sum.79"
  store <4 x float> %".2112", <4 x float>* %"sum.80"
  store <4 x float> %".2114", <4 x float>* %"sum.81"
  store <4 x float> %".2116", <4 x float>* %"sum.82"
  store <4 x float> %".2118", <4 x float>* %"sum.83"
  %".2143" = load ptr, ptr %"weight.5"
  %".2144" = getelementptr i8, ptr %".2143", i64 64
  store ptr %".2144", ptr %"weight.5"
  %".2146" = load ptr, ptr %"ahead"
  %".2147" = mul i64 %".20", 1
  %".2148" = getelementptr i8, ptr %".2146", i64 %".2147"
  store ptr %".2148", ptr %"ahead"
  %".2150" = load ptr, ptr %"fetch.1"
  %".2151" = mul i64 %"fetch_step", 1
  %".2152" = getelementptr i8, ptr %".2150", i64 %".2151"
  store ptr %".2152", ptr %"fetch.1"
  %".2154" = load i64, i64* %"channel.11"
  %".2155" = add i64 %".2154", 4
  store i64 %".2155", i64* %"channel.11"
  %".2157" = load i64, i64* %"channel.11"
  %".2158" = icmp slt i64 %".2157", %".1995"
  br i1 %".2158", label %"channel.body.11", label %"channel.end.11"
channel.end.11:
  %".2160" = load ptr, ptr %"cells.5"
  %".2161" = getelementptr i8, ptr %".2160", i64 99840
  store ptr %".2161", ptr %"cells.5"
  br label %"group.end.5.endif"
}
