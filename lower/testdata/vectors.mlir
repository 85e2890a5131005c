func.func @pick(%v: vector<2x3x2xi4>, %i: index, %j: index) -> vector<2x3x2xi4> {
  %x = vector.extract %v[%i, %j, %i] : i4 from vector<2x3x2xi4>
  %row = vector.extract %v[0, %j] : vector<2xi4> from vector<2x3x2xi4>
  %a = vector.insert %x, %v[0, %i, %i] : i4 into vector<2x3x2xi4>
  %b = vector.insert %row, %a[%i, 0] : vector<2xi4> into vector<2x3x2xi4>
  return %b : vector<2x3x2xi4>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %small = arith.constant dense<[[[1, 2], [3, 4], [5, 6]], [[7, -8], [-7, -6], [-5, -4]]]> : vector<2x3x2xi4>
  %picked = call @pick(%small, %c1, %c2) : (vector<2x3x2xi4>, index, index) -> vector<2x3x2xi4>
  vector.print %picked : vector<2x3x2xi4>

  %v = arith.extsi %small : vector<2x3x2xi4> to vector<2x3x2xi32>
  %turned = vector.transpose %v, [2, 0, 1] : vector<2x3x2xi32> to vector<2x2x3xi32>
  %flat = vector.shape_cast %turned : vector<2x2x3xi32> to vector<3x4xi32>
  vector.print %flat : vector<3x4xi32>
  %even, %odd = vector.deinterleave %flat : vector<3x4xi32> -> vector<3x2xi32>
  %swapped = vector.interleave %odd, %even : vector<3x2xi32> -> vector<3x4xi32>
  %mixed = vector.shuffle %flat, %swapped [5, 0] : vector<3x4xi32>, vector<3x4xi32>
  %part = vector.extract_strided_slice %mixed {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : vector<2x4xi32> to vector<2x1xi32>
  %wide = vector.broadcast %part : vector<2x1xi32> to vector<2x2xi32>
  %patched = vector.insert_strided_slice %wide, %v {offsets = [1, 1, 0], strides = [1, 1]} : vector<2x2xi32> into vector<2x3x2xi32>
  vector.print %patched : vector<2x3x2xi32>
  %sums, %last = vector.scan <add>, %v, %wide {inclusive = true, reduction_dim = 1} : vector<2x3x2xi32>, vector<2x2xi32>
  vector.print %sums : vector<2x3x2xi32>
  %low, %high = arith.mulsi_extended %v, %sums : vector<2x3x2xi32>
  %power = math.ipowi %v, %v : vector<2x3x2xi32>
  vector.print %high : vector<2x3x2xi32>
  vector.print %power : vector<2x3x2xi32>

  %mask = vector.create_mask %c1, %c2, %c2 : vector<2x3x2xi1>
  %acc = arith.constant dense<[-20, 0, 20]> : vector<3xi32>
  %most = vector.mask %mask { vector.multi_reduction <maxsi>, %v, %acc [0, 2] : vector<2x3x2xi32> to vector<3xi32> } : vector<2x3x2xi1> -> vector<3xi32>
  vector.print %most : vector<3xi32>
  %product = vector.mask %mask { vector.multi_reduction <mul>, %v, %wide [1] : vector<2x3x2xi32> to vector<2x2xi32> } : vector<2x3x2xi1> -> vector<2x2xi32>
  vector.print %product : vector<2x2xi32>
  %narrow = vector.extract %small[0] : vector<3x2xi4> from vector<2x3x2xi4>
  %gram = vector.mask %mask {
    vector.contract {indexing_maps = [affine_map<(i, k, j) -> (k, i)>, affine_map<(i, k, j) -> (k, j)>, affine_map<(i, k, j) -> (j, i)>],
      iterator_types = ["parallel", "reduction", "parallel"]} %narrow, %narrow, %wide : vector<3x2xi4>, vector<3x2xi4> into vector<2x2xi32>
  } : vector<2x3x2xi1> -> vector<2x2xi32>
  vector.print %gram : vector<2x2xi32>

  %x = arith.constant dense<[0.5, -2.0]> : vector<2xf16>
  %outer = vector.outerproduct %x, %x : vector<2xf16>, vector<2xf16>
  %erf = math.erf %outer : vector<2x2xf16>
  vector.print %erf : vector<2x2xf16>
  %lone = arith.constant dense<2.5> : vector<f64>
  vector.print %lone : vector<f64>

  %m = memref.alloc() : memref<3x4xi32>
  vector.store %flat, %m[%c0, %c0] : memref<3x4xi32>, vector<3x4xi32>
  %places = arith.constant dense<[[3, 0], [1, 99]]> : vector<2x2xi8>
  %chosen = arith.constant dense<[[true, true], [true, false]]> : vector<2x2xi1>
  %gathered = vector.gather %m[%c1, %c0] [%places], %chosen, %wide : memref<3x4xi32>, vector<2x2xi8>, vector<2x2xi1>, vector<2x2xi32> into vector<2x2xi32>
  vector.scatter %m[%c2, %c0] [%places], %chosen, %gathered : memref<3x4xi32>, vector<2x2xi8>, vector<2x2xi1>, vector<2x2xi32>
  %ends = arith.constant dense<[true, false, true]> : vector<3xi1>
  vector.compressstore %m[%c0, %c1], %ends, %acc : memref<3x4xi32>, vector<3xi1>, vector<3xi32>
  %all = vector.load %m[%c0, %c0] : memref<3x4xi32>, vector<3x4xi32>
  vector.print %all : vector<3x4xi32>
  memref.dealloc %m : memref<3x4xi32>

  %rows = memref.alloc() : memref<1xvector<3x2xi32>>
  vector.transfer_write %v, %rows[%c0] : vector<2x3x2xi32>, memref<1xvector<3x2xi32>>
  %again = vector.transfer_read %rows[%c0], %odd : memref<1xvector<3x2xi32>>, vector<2x3x2xi32>
  vector.print %again : vector<2x3x2xi32>
  memref.dealloc %rows : memref<1xvector<3x2xi32>>
  return
}
