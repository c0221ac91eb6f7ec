package mask

import (
	"reflect"
	"slices"
	"strings"
)

// Copy returns a deep copy of a value, with every string masked. So a field that is added later cannot leak.
//
// It follows exported fields, pointers, slices, interfaces and maps, and the value must have no cycle. It leaves alone
// unexported fields, strings of a named type, such as a verdict, and the fields that keep names, as in "Log.Path".
// Keep those that the user typed or that are our own: the names of logs, the ids of rules, places in the source.
func Copy[T any](m *Masker, value T, keep ...string) T {
	c := copier{Masker: m, keep: keep, done: map[string]string{}, fields: map[reflect.Type][]int{}}
	c.mask(reflect.ValueOf(&value).Elem())
	return value
}

type copier struct {
	*Masker
	keep   []string
	done   map[string]string      // texts repeat, as a hint does in every session
	fields map[reflect.Type][]int // those to mask
}

var stringType = reflect.TypeFor[string]()

// mask changes v itself, and gives it copies of what it refers to.
func (c *copier) mask(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.Type() == stringType && v.Len() > 0:
		masked, ok := c.done[v.String()]
		if !ok {
			masked = c.Mask(v.String())
			c.done[v.String()] = masked
		}
		v.SetString(masked)
	case kind == reflect.Struct:
		for _, i := range c.fieldsOf(v.Type()) {
			c.mask(v.Field(i))
		}
	case kind == reflect.Pointer && !v.IsNil(), kind == reflect.Interface && !v.IsNil():
		if inner := c.copyOf(v.Elem()); kind == reflect.Pointer {
			v.Set(inner.Addr())
		} else {
			v.Set(inner)
		}
	case kind == reflect.Slice && v.Len() > 0 && !isScalar(v.Type().Elem()):
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case kind == reflect.Array:
		for i := range v.Len() {
			c.mask(v.Index(i))
		}
	case kind == reflect.Map && v.Len() > 0:
		keys, masked := v.MapKeys(), reflect.MakeMap(v.Type())
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) }) // for the same numbers each time
		for _, key := range keys {
			masked.SetMapIndex(c.copyOf(key), c.copyOf(v.MapIndex(key)))
		}
		v.Set(masked)
	}
}

func (c *copier) copyOf(v reflect.Value) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	c.mask(fresh)
	return fresh
}

func (c *copier) fieldsOf(t reflect.Type) []int {
	fields, known := c.fields[t]
	if known {
		return fields
	}
	for i := range t.NumField() {
		f := t.Field(i)
		isReachable := f.IsExported() || f.Anonymous && f.Type.Kind() == reflect.Struct
		if isReachable && !isScalar(f.Type) && !slices.Contains(c.keep, t.Name()+"."+f.Name) {
			fields = append(fields, i)
		}
	}
	c.fields[t] = fields
	return fields
}

// isScalar reports whether a type is a number or a truth value.
func isScalar(t reflect.Type) bool { return t.Kind() <= reflect.Complex128 }
