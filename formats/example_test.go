package formats_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

func Example() {
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		log.Fatal(err)
	}
	doc, err := formats.Read(u, strings.NewReader("#N Glider\n#CXRLE Pos=5,5\nx = 3, y = 3\nbo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	warnings, err := formats.Write(os.Stdout, doc, formats.Cells)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(warnings[0])
	// Output:
	// !Name: Glider
	// .O.
	// ..O
	// OOO
	// plaintext (.cells) cannot hold the position (5,5)
}

func ExampleDecoder() {
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		log.Fatal(err)
	}
	mail := "> x = 3, y = 3\n> bo$2b?$3o!\n"
	_, err = formats.Decoder{Name: "mail.txt"}.Read(context.Background(), u, strings.NewReader(mail))
	fmt.Println(err)
	// Output: mail.txt:2: unexpected character '?' in RLE data
}
