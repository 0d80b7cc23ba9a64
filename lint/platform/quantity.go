package platform

import (
	"math/big"
	"strings"
)

const (
	mebibyte = 1 << 20
	gibibyte = 1 << 30
)

var unitScales = map[string]int64{
	"": 1, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12,
	"Ki": 1 << 10, "Mi": mebibyte, "Gi": gibibyte, "Ti": 1 << 40,
}

// Quantity returns one form for equal quantities, such as 16Gi and 16384Mi, or .5 and 0.50. Other text is returned as it is.
func Quantity(text string) string {
	const mostDigits = 20
	digits := strings.TrimRight(text, "kKMGTi")
	scale := unitScales[text[len(digits):]]
	if scale == 0 || len(digits) > mostDigits || strings.Trim(digits, "0123456789.") != "" {
		return text
	}
	amount, ok := new(big.Rat).SetString(digits)
	if !ok {
		return text
	}
	amount.Mul(amount, big.NewRat(scale, 1))
	unit := ""
	if amount.Cmp(big.NewRat(mebibyte, 1)) >= 0 {
		amount.Quo(amount, big.NewRat(gibibyte, 1))
		unit = "Gi"
	}
	places, _ := amount.FloatPrec()
	return amount.FloatString(places) + unit
}
