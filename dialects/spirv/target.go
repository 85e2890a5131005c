package spirv

import (
	"math"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// VerCapExtAttr is a version of SPIR-V with capabilities and extensions:
// #spirv.vce<v1.0, [Shader], [SPV_KHR_16bit_storage]>.
type VerCapExtAttr struct{ define.AttributeBase }

// VerCapExtAttrOf returns the attribute with the three parts.
func VerCapExtAttrOf(ctx *ir.Context, version Version, capabilities []Capability, extensions []Extension) *VerCapExtAttr {
	return define.NewAttribute(ctx, Dialect, "vce", number(ctx, version), numbers(ctx, capabilities), numbers(ctx, extensions)).(*VerCapExtAttr)
}

func numbers[T stored.Integer](ctx *ir.Context, values []T) ir.Attribute {
	return stored.OfList(ctx, values, func(v T) ir.Attribute { return number(ctx, v) })
}

// Version returns the version of SPIR-V.
func (a *VerCapExtAttr) Version() Version { return intAt[Version](a, 0) }

// Capabilities returns the capabilities, in the order given.
func (a *VerCapExtAttr) Capabilities() []Capability {
	return stored.List(define.ParameterOf(a, 1), stored.Int[Capability])
}

// Extensions returns the extensions, in the order given.
func (a *VerCapExtAttr) Extensions() []Extension {
	return stored.List(define.ParameterOf(a, 2), stored.Int[Extension])
}

func declareVerCapExtAttr() define.Attribute {
	return define.Attribute{
		Name: "vce",
		Parameters: []define.Parameter{
			{Name: "version", Is: versionEnum.Is(64)},
			{Name: "capabilities", Is: is.ArrayAttr(capabilityEnum.Is(64))},
			{Name: "extensions", Is: is.ArrayAttr(extensionEnum.Is(64))},
		},
		New: func() ir.Attribute { return new(VerCapExtAttr) },
		Parse: func(p *asm.Parser, t ir.Type) ir.Attribute {
			begin(p, t)
			version := keyword[Version](p, &versionEnum)
			capabilities, extensions := keywords[Capability](p, &capabilityEnum), keywords[Extension](p, &extensionEnum)
			p.Expect(">")
			return VerCapExtAttrOf(p.Context(), version, capabilities, extensions)
		},
		Print: func(p *asm.Printer, n ir.Attribute) {
			a := n.(*VerCapExtAttr)
			p.Print("<", a.Version(), ", [")
			asm.Each(p, a.Capabilities(), func(c Capability) { p.Print(c) })
			p.Print("], [")
			asm.Each(p, a.Extensions(), func(e Extension) { p.Print(e) })
			p.Print("]>")
		},
	}
}

// begin reads the < of an attribute that has no type.
func begin(p *asm.Parser, t ir.Type) {
	if t != nil {
		p.Failf(p.Pos(), "expected no type after the attribute, found %v", t)
	}
	p.Expect("<")
}

// keywords reads ", [case, …]".
func keywords[E stored.Integer](p *asm.Parser, e *define.Enum) (list []E) {
	p.Expect(",")
	p.List("[]", func() { list = append(list, keyword[E](p, e)) })
	return list
}

// UnknownDeviceID is the ID of a [Device] that is not known.
const UnknownDeviceID = math.MaxInt32

// A Device tells what a module runs on. Each part has a value for not known, such
// as [VendorUnknown], which is not its zero value.
type Device struct {
	API    ClientAPI
	Vendor Vendor
	Type   DeviceType
	ID     uint32
}

// UnknownDevice returns the Device of which nothing is known.
func UnknownDevice() Device {
	return Device{ClientAPIUnknown, VendorUnknown, DeviceTypeUnknown, UnknownDeviceID}
}

// TargetEnvAttr is what a target offers:
// #spirv.target_env<#spirv.vce<…>, api=Vulkan, AMD:DiscreteGPU, #spirv.resource_limits<>>.
type TargetEnvAttr struct{ define.AttributeBase }

// TargetEnvAttrOf returns the attribute with the three parts.
func TargetEnvAttrOf(ctx *ir.Context, triple *VerCapExtAttr, device Device, limits *ResourceLimitsAttr) *TargetEnvAttr {
	return define.NewAttribute(ctx, Dialect, "target_env", stored.Of(triple), stored.Of(limits),
		number(ctx, device.API), number(ctx, device.Vendor), number(ctx, device.Type), number(ctx, device.ID)).(*TargetEnvAttr)
}

// Triple returns the version, capabilities and extensions.
func (a *TargetEnvAttr) Triple() *VerCapExtAttr {
	return stored.As[*VerCapExtAttr](define.ParameterOf(a, 0))
}

// Limits returns the limits on resources.
func (a *TargetEnvAttr) Limits() *ResourceLimitsAttr {
	return stored.As[*ResourceLimitsAttr](define.ParameterOf(a, 1))
}

// Device returns what is known of the device.
func (a *TargetEnvAttr) Device() Device {
	return Device{intAt[ClientAPI](a, 2), intAt[Vendor](a, 3), intAt[DeviceType](a, 4), intAt[uint32](a, 5)}
}

func declareTargetEnvAttr() define.Attribute {
	return define.Attribute{
		Name: "target_env", Parameters: parameters("triple", "limits", "api", "vendor", "deviceType", "deviceID"),
		New:   func() ir.Attribute { return new(TargetEnvAttr) },
		Parse: parseTargetEnv,
		Print: func(p *asm.Printer, a ir.Attribute) { printTargetEnv(p, a.(*TargetEnvAttr)) },
	}
}

// <triple, (api=API,)? (vendor(:type(:id)?)?,)? limits>
func parseTargetEnv(p *asm.Parser, t ir.Type) ir.Attribute {
	begin(p, t)
	triple, device := asm.AttributeOf[*VerCapExtAttr](p, "a #spirv.vce"), UnknownDevice()
	p.Expect(",")
	if p.Accept("api") {
		p.Expect("=")
		device.API = keyword[ClientAPI](p, &clientAPIEnum)
		p.Expect(",")
	}
	if p.AtKeyword() {
		device.Vendor = keyword[Vendor](p, &vendorEnum)
		if p.Accept(":") {
			device.Type = keyword[DeviceType](p, &deviceTypeEnum)
			if p.Accept(":") {
				device.ID = word(p)
			}
		}
		p.Expect(",")
	}
	limits := asm.AttributeOf[*ResourceLimitsAttr](p, "a #spirv.resource_limits")
	p.Expect(">")
	return TargetEnvAttrOf(p.Context(), triple, device, limits)
}

func printTargetEnv(p *asm.Printer, a *TargetEnvAttr) {
	device := a.Device()
	p.Print("<", a.Triple())
	if device.API != ClientAPIUnknown {
		p.Print(", api=", device.API)
	}
	if device.Vendor != VendorUnknown {
		p.Print(", ", device.Vendor)
		if device.Type != DeviceTypeUnknown {
			p.Print(":", device.Type)
			if device.ID != UnknownDeviceID {
				p.Print(":", int64(device.ID))
			}
		}
	}
	p.Print(", ", a.Limits(), ">")
}

// versionFor returns the version of SPIR-V that the module around op is meant for.
func versionFor(op *ir.Operation) Version {
	inModule := false
	for ; op != nil; op = op.Parent() {
		inModule = inModule || op.Name() == ModuleOp{}.OpName()
		if env, ok := op.Attribute("spirv.target_env").(*TargetEnvAttr); ok && inModule && op.Has(ir.SymbolTable) {
			return env.Triple().Version()
		}
	}
	return VersionV1_0
}

// InterfaceVarABIAttr says which variable a kernel's argument becomes:
// #spirv.interface_var_abi<(0, 1), StorageBuffer>.
type InterfaceVarABIAttr struct{ define.AttributeBase }

// InterfaceVarABIAttrOf returns the attribute. Only a scalar has a storage class,
// which is otherwise nil.
func InterfaceVarABIAttrOf(ctx *ir.Context, descriptorSet, binding uint32, class *StorageClass) *InterfaceVarABIAttr {
	storage := stored.OfPointer(class, func(c StorageClass) ir.Attribute { return number(ctx, c) })
	return define.NewAttribute(ctx, Dialect, "interface_var_abi", number(ctx, descriptorSet), number(ctx, binding), storage).(*InterfaceVarABIAttr)
}

// DescriptorSet returns the number of the descriptor set.
func (a *InterfaceVarABIAttr) DescriptorSet() uint32 { return intAt[uint32](a, 0) }

// Binding returns the number within the descriptor set.
func (a *InterfaceVarABIAttr) Binding() uint32 { return intAt[uint32](a, 1) }

// StorageClass returns the storage class, and whether there is one.
func (a *InterfaceVarABIAttr) StorageClass() (StorageClass, bool) {
	return stored.Optional(define.ParameterOf(a, 2), stored.Int[StorageClass])
}

func declareInterfaceVarABIAttr() define.Attribute {
	return define.Attribute{
		Name: "interface_var_abi", Parameters: parameters("descriptorSet", "binding", "storageClass?"),
		New: func() ir.Attribute { return new(InterfaceVarABIAttr) },
		Parse: func(p *asm.Parser, t ir.Type) ir.Attribute {
			begin(p, t)
			set, binding := parseBinding(p)
			var class *StorageClass
			if p.Accept(",") {
				class = new(keyword[StorageClass](p, &storageClassEnum))
			}
			p.Expect(">")
			return InterfaceVarABIAttrOf(p.Context(), set, binding, class)
		},
		Print: func(p *asm.Printer, n ir.Attribute) {
			a := n.(*InterfaceVarABIAttr)
			p.Print("<(", int64(a.DescriptorSet()), ", ", int64(a.Binding()), ")")
			if class, ok := a.StorageClass(); ok {
				p.Print(", ", class)
			}
			p.Print(">")
		},
	}
}

// (set, binding)
func parseBinding(p *asm.Parser) (set, binding uint32) {
	p.Expect("(")
	set = word(p)
	p.Expect(",")
	binding = word(p)
	p.Expect(")")
	return set, binding
}

func i32(ctx *ir.Context, v uint32) ir.Attribute { return attr.I32(ctx, int32(v)) }

func verifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	switch a.Name {
	case "spirv.entry_point_abi":
		return expectAttribute[*EntryPointABIAttr](op, a)
	case "spirv.target_env":
		return expectAttribute[*TargetEnvAttr](op, a)
	}
	return op.Errorf("expected spirv.entry_point_abi or spirv.target_env, found the attribute %s", a.Name)
}

func expectAttribute[A ir.Attribute](op *ir.Operation, a ir.NamedAttribute) error {
	if _, ok := a.Value.(A); !ok {
		return op.Errorf("expected a #%s as %[1]s, found %v", a.Name, a.Value)
	}
	return nil
}

func verifyArgumentAttribute(function *ir.Operation, i int, a ir.NamedAttribute) error {
	inputs, _ := define.SignatureOf(function)
	return verifyValueAttribute(function, inputs[i], a)
}

func verifyResultAttribute(function *ir.Operation, i int, a ir.NamedAttribute) error {
	if graph, ok := ir.As[ARMGraphOp](function); ok {
		return verifyValueAttribute(function, graph.FunctionType().Result(i), a)
	}
	return function.Errorf("expected no attribute of dialect spirv on a result, found %s", a.Name)
}

func verifyValueAttribute(function *ir.Operation, t ir.Type, a ir.NamedAttribute) error {
	switch a.Name {
	case "spirv.decoration":
		return expectAttribute[*DecorationAttr](function, a)
	case "spirv.interface_var_abi":
		_, scalar := types.Width(t)
		if abi, ok := a.Value.(*InterfaceVarABIAttr); ok && !scalar && !is.Index.Holds(t) && define.ParameterOf(abi, 2) != nil {
			return function.Errorf("expected a storage class in %s only on a scalar, found one on %v", a.Name, t)
		}
		return expectAttribute[*InterfaceVarABIAttr](function, a)
	}
	return function.Errorf("expected spirv.decoration or spirv.interface_var_abi, found the attribute %s", a.Name)
}
