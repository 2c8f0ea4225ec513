package proxy

import (
	"errors"
	"io"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"tfrun/internal/host"
	"tfrun/internal/wire"
)

// forward handles every gRPC call from Terraform.
func (p *Proxy) forward(_ any, terraform grpc.ServerStream) error {
	name, _ := grpc.MethodFromServerStream(terraform)
	method, ok := wire.Lookup(name)
	if !ok {
		// go-plugin's own services manage a process that Terraform does not have.
		return status.Error(codes.Unimplemented, "tfrun serves only the provider service")
	}
	c := terraform.Context().Value(connectionKey{}).(*Connection)
	x := &Exchange{Connection: c, Method: method, Arrived: p.options.Clock()}
	if err := terraform.RecvMsg(&x.Request); err != nil {
		return err
	}

	endTurn := func() {}
	// These two are meant to arrive while another call is running.
	if method.RPC != "StopProvider" && method.RPC != "RenewEphemeralResource" {
		c.turn.Lock()
		endTurn = sync.OnceFunc(c.turn.Unlock)
		defer endTurn()
	}
	if err := p.record(x); err != nil {
		return status.Error(codes.ResourceExhausted, err.Error())
	}
	x.Err = relay(terraform, name, x, endTurn)
	return x.Err
}

func (p *Proxy) record(x *Exchange) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.options.Admit != nil {
		if err := p.options.Admit(len(p.exchanges)); err != nil {
			return err
		}
	}
	p.exchanges = append(p.exchanges, x)
	return nil
}

func relay(terraform grpc.ServerStream, name string, x *Exchange, endTurn func()) error {
	conn, err := x.Connection.conn()
	if err != nil {
		return status.Error(codes.Unavailable, err.Error())
	}
	provider, err := conn.NewStream(terraform.Context(), &grpc.StreamDesc{ServerStreams: true, ClientStreams: true}, name,
		grpc.ForceCodec(rawCodec{}), grpc.MaxCallRecvMsgSize(host.MaxMessage), grpc.MaxCallSendMsgSize(host.MaxMessage))
	if err != nil {
		return err
	}
	// When sending fails, receiving tells why.
	for request := x.Request; provider.SendMsg(&request) == nil && terraform.RecvMsg(&request) == nil; {
		continue
	}
	_ = provider.CloseSend()

	for {
		var response []byte
		if err := provider.RecvMsg(&response); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		x.Responses = append(x.Responses, response)
		// Terraform may make other calls before it reads the rest of a stream.
		endTurn()
		if err := terraform.SendMsg(&response); err != nil {
			return err
		}
	}
}
